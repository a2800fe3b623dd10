//! SIGTERM and Ctrl+C. They have a thread of their own, which outlives a server that starts again, and one that hangs.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use tokio_util::sync::CancellationToken;

/// Supervisors commonly wait 30 seconds. To exit loses nothing that was acknowledged.
const LAST_MOMENT: Duration = Duration::from_secs(25);

#[derive(Default)]
pub struct Signals {
    pub asked_to_stop: CancellationToken,
    /// Unless it is, there is nothing to wait for.
    pub is_serving: AtomicBool,
}

pub static SIGNALS: LazyLock<Signals> = LazyLock::new(Signals::default);

pub fn listen() -> std::io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let mut terminate = {
        let _within = runtime.enter();
        #[cfg(unix)]
        let terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
        #[cfg(windows)]
        let terminate = tokio::signal::windows::ctrl_close()?;
        terminate
    };
    std::thread::spawn(move || {
        runtime.block_on(async {
            tokio::select! {
                _ = terminate.recv() => {}
                _ = tokio::signal::ctrl_c() => {}
            }
        });
        SIGNALS.asked_to_stop.cancel();
        if !SIGNALS.is_serving.load(SeqCst) {
            std::process::exit(0);
        }
        std::thread::sleep(LAST_MOMENT);
        tracing::error!("a write or the database did not end in time, and is not waited for");
        std::process::exit(1);
    });
    Ok(())
}
