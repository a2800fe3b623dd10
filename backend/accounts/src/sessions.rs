//! Opens and ends sessions.

use gazetteer_model::{DAY, Error, ErrorCode, Fault, Millis, Result, SecurityEventKind, now, say};
use gazetteer_store::CredentialKind;

use crate::credentials::not_accepted;
use crate::{Accounts, FIRST_USER, Proof, Provider, SignedIn};

const SESSION_LIFE: Millis = 7 * DAY;
/// For a link, and for users whose provider should soon be asked about them again.
const SHORT_LIFE: Millis = DAY;
/// The name of a session that may be exchanged for another.
const LINK: &str = "link";

pub struct Session {
    /// A JWT.
    pub token: String,
    pub expires_at: Millis,
    pub holder: SignedIn,
}

impl Accounts {
    pub async fn sign_in(&self, name: &str, password: &str, address: &str) -> Result<Session> {
        self.open_session(self.check_password(name, password, address).await?, "password").await
    }

    /// A token that signs the first administrator in for a day, for the link that the demo prints.
    pub async fn link_token(&self) -> Result<String> {
        let (user, _) = self.store.user_by_name(FIRST_USER).await?.ok_or_else(not_accepted)?;
        self.issue(user.id, LINK, now() + SHORT_LIFE).await
    }

    pub async fn sign_in_with_link(&self, token: &str, address: &str) -> Result<Session> {
        match self.check_credential(token, address).await {
            Ok((link, holder)) if link.kind == CredentialKind::Session && link.name == LINK => {
                self.open_session(holder, LINK).await
            }
            Err(failure @ Error::Failed { .. }) => Err(failure),
            _ => Err(Fault::new(
                ErrorCode::SignInFailed,
                say!("the link is wrong or has expired; sign in with a password"),
            )
            .into()),
        }
    }

    /// False if they came without a session.
    pub async fn sign_out(&self, who: &SignedIn) -> Result<bool> {
        let Proof::Session(session) = who.proof else { return Ok(false) };
        self.store.remove_credential(session).await?;
        self.log(who, SecurityEventKind::SignOut, "").await.map(|()| true)
    }

    pub(crate) async fn open_session(&self, holder: SignedIn, way: &str) -> Result<Session> {
        let expires_at = now() + if holder.user.provider == Provider::Local { SESSION_LIFE } else { SHORT_LIFE };
        self.log(&holder, SecurityEventKind::SignIn, way).await?;
        Ok(Session { token: self.issue(holder.user.id, "", expires_at).await?, expires_at, holder })
    }
}
