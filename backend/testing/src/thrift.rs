//! A small client of any Hive Metastore.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use gazetteer_formats::hive::{FieldSchema, Partition, Refusal, SerDeInfo, StorageDescriptor, Table};
pub use gazetteer_formats::thrift::write_field;
use gazetteer_formats::thrift::{ApplicationException, Extent, Header, MessageKind, Reader, Wire, kind, read_fields};
use gazetteer_model::Fault;

/// A struct whose fields are written already.
#[derive(Clone)]
pub struct Fields(pub Vec<u8>);

impl Wire for Fields {
    const KIND: u8 = kind::STRUCT;

    fn read(reader: &mut Reader) -> Result<Self, Fault> {
        read_fields(reader, |_, _, _| Ok(false)).map(|()| Self(Vec::new()))
    }

    fn write(&self, out: &mut Vec<u8>) {
        out.extend(&self.0);
        out.push(kind::STOP);
    }
}

/// The arguments of a call, or a request, with ids from 1. `()` leaves an id out.
#[macro_export]
macro_rules! fields {
    ($($value:expr),*) => {{
        let written: Vec<Box<dyn Fn(i16, &mut Vec<u8>)>> = vec![$({
            let value = $value.to_owned();
            Box::new(move |id, out| $crate::thrift::write_field(id, &value, out))
        }),*];
        let mut out = Vec::new();
        written.iter().zip(1..).for_each(|(write, id)| write(id, &mut out));
        $crate::thrift::Fields(out)
    }};
}

/// The field id of a declared exception, or for any other the negative of its kind; and its message.
pub type Raised = (i16, String);

pub struct Thrift {
    pub stream: TcpStream,
    is_framed: bool,
    /// From sending the last call until the last bytes of its reply came, so without the client's own work.
    pub waited: Duration,
}

impl Thrift {
    pub fn connect(address: &str) -> Self {
        let stream = TcpStream::connect(address.trim_start_matches("thrift://")).expect("the metastore listens");
        stream.set_nodelay(true).expect("the socket is open");
        Self { stream, is_framed: false, waited: Duration::ZERO }
    }

    /// By SASL PLAIN. The error is the server's message.
    pub fn sign_in(address: &str, token: &str) -> Result<Self, String> {
        let mut client = Self { is_framed: true, ..Self::connect(address) };
        for (status, text) in [(1, "PLAIN".to_owned()), (5, format!("\0anyone\0{token}"))] {
            let message = [&[status][..], &(text.len() as u32).to_be_bytes(), text.as_bytes()].concat();
            client.stream.write_all(&message).expect("the server reads");
        }
        let (mut head, mut why) = ([0; 5], String::new());
        client.stream.read_exact(&mut head).expect("the server answers");
        if head[0] == 5 {
            Ok(client)
        } else {
            Err(client.stream.read_to_string(&mut why).map_or(String::new(), |_| why))
        }
    }

    pub fn message(name: &str, arguments: &Fields) -> Vec<u8> {
        Header { kind: MessageKind::Call, name: name.into(), sequence: 1 }.with(arguments)
    }

    pub fn attempt<T: Wire + Default>(&mut self, name: &str, arguments: Fields) -> Result<T, Raised> {
        let mut message = Self::message(name, &arguments);
        if self.is_framed {
            message.splice(..0, (message.len() as u32).to_be_bytes());
        }
        self.exchange(&message)
    }

    pub fn exchange<T: Wire + Default>(&mut self, message: &[u8]) -> Result<T, Raised> {
        let (mut reply, mut extent, mut part) = (Vec::new(), Extent::of_message(), vec![0; 1 << 18]);
        let began = Instant::now();
        self.stream.write_all(message).expect("the server reads");
        if self.is_framed {
            self.stream.read_exact(&mut [0; 4]).expect("the server answers");
        }
        while extent.within(&reply).expect("the reply is Thrift").is_none() {
            let length = self.stream.read(&mut part).expect("the server answers");
            self.waited = began.elapsed();
            assert!(length > 0, "the server hung up");
            reply.extend(&part[..length]);
        }
        let (mut reader, mut outcome) = (Reader::new(&reply), Ok(T::default()));
        if Header::read(&mut reader).expect("it has a header").kind == MessageKind::Exception {
            let ApplicationException { message, kind } = Wire::read(&mut reader).expect("it is an exception");
            return Err((-kind as i16, message));
        }
        let read = read_fields(&mut reader, |reader, id, kind| {
            match id {
                0 if kind != T::KIND => return Ok(false),
                0 => outcome = Ok(T::read(reader)?),
                _ => outcome = Err((id, Refusal::read(reader)?.message)),
            }
            Ok(true)
        });
        read.map(|()| outcome).expect("the reply is of that type")
    }

    #[track_caller]
    pub fn ask<T: Wire + Default>(&mut self, name: &str, arguments: Fields) -> T {
        match self.attempt(name, arguments) {
            Ok(answer) => answer,
            Err(raised) => panic!("{name} raised {raised:?}"),
        }
    }

    #[track_caller]
    pub fn run(&mut self, name: &str, arguments: Fields) {
        self.ask(name, arguments)
    }

    #[track_caller]
    pub fn refused(&mut self, name: &str, arguments: Fields) -> Raised {
        self.attempt::<()>(name, arguments).expect_err(name)
    }

    #[track_caller]
    pub fn table(&mut self, database: &str, name: &str) -> Table {
        self.ask("get_table", fields![database, name])
    }
}

/// From a text such as `id bigint, fare decimal(9,2)`.
pub fn columns(text: &str) -> Vec<FieldSchema> {
    let column =
        |(name, type_name): (&str, &str)| FieldSchema { name: name.into(), type_name: type_name.into(), comment: None };
    text.split(", ").filter_map(|one| one.split_once(' ')).map(column).collect()
}

/// A managed table of text files, named as `db.table`.
pub fn new_table(name: &str, own: &str, keys: &str) -> Table {
    let (database, name) = name.split_once('.').expect("it names a database");
    let sd = StorageDescriptor {
        cols: columns(own),
        input_format: Some("org.apache.hadoop.mapred.TextInputFormat".into()),
        output_format: Some("org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat".into()),
        serde_info: SerDeInfo {
            serialization_lib: Some("org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe".into()),
            ..SerDeInfo::default()
        },
        ..StorageDescriptor::default()
    };
    Table {
        db_name: database.into(),
        table_name: name.into(),
        sd,
        partition_keys: columns(keys),
        table_type: "MANAGED_TABLE".into(),
        ..Table::default()
    }
}

pub fn new_partition(table: &Table, values: &[&str]) -> Partition {
    Partition {
        values: texts(values),
        db_name: table.db_name.clone(),
        table_name: table.table_name.clone(),
        sd: Some(StorageDescriptor { location: None, ..table.sd.clone() }),
        ..Partition::default()
    }
}

pub fn texts(all: &[&str]) -> Vec<String> {
    all.iter().map(ToString::to_string).collect()
}
