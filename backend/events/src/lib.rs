//! The door for events: hooks' messages and OpenLineage's events in from Kafka, and notifications out to Kafka and to webhooks.

mod inbox;
mod lineage;
mod outbox;
mod sinks;

use std::time::Duration;

pub use inbox::keep_consuming;
pub use lineage::keep_consuming_lineage;
pub use outbox::hand_over;
pub use sinks::{keep_calling_webhooks, publish};

/// Waits longer after each failure in a row.
struct BackOff {
    next: Duration,
    longest: Duration,
}

impl BackOff {
    const FIRST: Duration = Duration::from_millis(250);

    fn up_to(longest: Duration) -> Self {
        Self { next: Self::FIRST, longest }
    }

    async fn wait(&mut self) {
        tokio::time::sleep(self.next).await;
        self.next = (self.next * 2).min(self.longest);
    }

    fn reset(&mut self) {
        self.next = Self::FIRST;
    }
}
