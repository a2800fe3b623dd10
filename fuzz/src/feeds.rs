//! Takes a feed's messages as far as they go without a catalog.

use gazetteer_formats::feed::{Facts, Message, News, Statement};

pub fn statements_of<M: Message>(messages: &[M]) -> Vec<Statement> {
    let mut news = News::default();
    for message in messages {
        let subjects = message.subjects();
        let known = news.told.len();
        message.tell(&mut news);
        // Only these are loaded beforehand, so the kept facts of any other would be lost.
        assert!(news.told.iter().skip(known).all(|subject| subjects.contains(subject)));
    }
    for facts in news.facts.values() {
        let saved = serde_json::to_string(facts).unwrap();
        assert_eq!(&serde_json::from_str::<Facts>(&saved).expect("saved facts can be read again"), facts);
    }
    let statements = Vec::from_iter(news.told.iter().filter_map(|subject| M::statement(subject, &news.facts[subject])));
    for statement in &statements {
        statement.names().for_each(|name| assert!(!name.path.is_empty(), "{name:?}"));
        statement.columns.iter().for_each(|column| assert!(!column.path.is_empty(), "{column:?}"));
    }
    statements
}
