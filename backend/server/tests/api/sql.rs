use std::process::Command;

use crate::support::*;

#[test]
fn the_labelled_cases_score_98_percent() {
    let Some(scorer) = shared("tools/score-sql-lineage") else { return };
    let output = Command::new("python3").arg(scorer).args(["--", BINARY, "sql-lineage"]).output().unwrap();
    assert!(
        output.status.success(),
        "{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
}

#[test]
fn the_command_prints_what_it_understood_and_fails_for_the_rest() {
    let mut script = tempfile::NamedTempFile::new().unwrap();
    let text = "\u{feff}create view v as\r\nselect if(paid, amount, 0) as net from ${db}.orders;\r\nselec 1";
    std::io::Write::write_all(&mut script, text.as_bytes()).unwrap();
    let flags = ["sql-lineage", "--dialect", "Doris", "--default-namespace", "dw", "--var", "db=ods"];
    let output = Command::new(BINARY).args(flags).arg(script.path()).output().unwrap();
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        "dw.v <- ods.orders\n  net <- ods.orders.amount, (ods.orders.paid)    = if(paid, amount, 0)\n"
    );
    assert!(
        String::from_utf8_lossy(&output.stderr)
            .ends_with(":3: a statement that starts with selec is not one that we know\n")
    );
    assert!(!output.status.success());
}
