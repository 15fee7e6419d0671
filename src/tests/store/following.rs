//! Following a slot whose folder is changed from outside.

use std::fs;

use super::Folder;
use crate::engine::audience::Audience::Players;
use crate::store::follower::{Contact, Follower};

fn last(follower: &mut Follower) -> (Contact, String) {
    follower.look();
    (follower.contact, follower.campaign.history().entries(Players).next_back().unwrap().text.clone())
}

#[test]
fn a_replaced_deleted_or_restored_folder_is_followed() {
    let folder = Folder::played();
    folder.saves.copy("a", "b").unwrap();
    // The two journals are of one length, so only their text tells them apart.
    folder.then("say Ours.");
    super::run(&mut crate::host::Host::open(&folder.saves, "b").unwrap(), "say Them.");
    let mut follower = Follower::start("a".to_owned(), folder.path("")).unwrap();
    fs::remove_dir_all(folder.path("")).unwrap();
    assert_eq!(last(&mut follower).0, Contact::Missing);
    folder.saves.rename("b", "a").unwrap();
    assert_eq!(last(&mut follower), (Contact::Closed, "Them.".to_owned()));
    folder.saves.delete("a").unwrap();
    assert_eq!(last(&mut follower).0, Contact::Missing);
    folder.saves.undelete("a").unwrap();
    folder.then("say Back.");
    assert_eq!(last(&mut follower), (Contact::Closed, "Back.".to_owned()));
}
