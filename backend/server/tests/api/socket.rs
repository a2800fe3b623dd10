//! A client of the graphql-ws protocol.

use tungstenite::client::IntoClientRequest;

use crate::support::*;

pub struct Socket(tungstenite::WebSocket<tungstenite::stream::MaybeTlsStream<std::net::TcpStream>>);

impl Socket {
    pub fn open(server: &Client, authorization: &str) -> Self {
        Self::open_with(server, &[], json!({ "Authorization": authorization }))
    }

    pub fn open_with(server: &Client, headers: &[(&'static str, &str)], payload: Value) -> Self {
        let mut request = format!("{}/graphql", server.url.replace("http", "ws")).into_client_request().unwrap();
        request.headers_mut().insert("sec-websocket-protocol", "graphql-transport-ws".parse().unwrap());
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        let mut socket = Self(tungstenite::connect(request).unwrap().0);
        socket.send(json!({ "type": "connection_init", "payload": payload }));
        socket
    }

    pub fn send(&mut self, message: Value) {
        self.0.send(message.to_string().into()).unwrap();
    }

    /// The next text, or the code and reason with which it was closed.
    pub fn next_or_why(&mut self) -> Result<String, String> {
        match self.0.read().unwrap() {
            tungstenite::Message::Close(Some(frame)) => Err(format!("{}: {}", frame.code, frame.reason)),
            message => Ok(message.to_string()),
        }
    }

    /// Null once it is closed.
    pub fn next(&mut self) -> Value {
        self.0
            .read()
            .ok()
            .filter(|message| message.is_text())
            .map_or(Value::Null, |message| message.to_string().parse().unwrap())
    }
}
