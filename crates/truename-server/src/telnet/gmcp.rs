//! GMCP: a room and an inventory as data, for a client to draw.

use serde_json::{Map, Value, json};
use truename_world::Status;

use super::options::{GMCP, subnegotiate};

/// What a client was last told.
#[derive(Default)]
pub struct Gmcp {
    told: Status,
}

impl Gmcp {
    /// Sends the parts that have changed.
    pub fn update(&mut self, status: Status, out: &mut Vec<u8>) {
        let before = std::mem::replace(&mut self.told, status);
        if (&before.room, &before.exits) != (&self.told.room, &self.told.exits) {
            self.send_room(out);
        }
        if (&before.inventory, &before.inventory_numbers)
            != (&self.told.inventory, &self.told.inventory_numbers)
        {
            self.send_inventory(out);
        }
    }

    pub fn answer(&self, message: &[u8], out: &mut Vec<u8>) {
        let package = message.split(|&byte| byte == b' ').next().unwrap_or_default();
        match &*package.to_ascii_lowercase() {
            b"core.ping" => subnegotiate(GMCP, b"Core.Ping", out),
            b"char.items.inv" => self.send_inventory(out),
            _ => {}
        }
    }

    fn send_room(&self, out: &mut Vec<u8>) {
        let (name, number) = self.told.room.clone().unwrap_or(("Darkness".to_owned(), 0));
        let exits: Map<String, Value> =
            self.told.exits.iter().map(|(way, to)| (way.clone(), json!(to))).collect();
        send("Room.Info", json!({ "num": number, "name": name, "exits": exits }), out);
    }

    fn send_inventory(&self, out: &mut Vec<u8>) {
        let items: Value = std::iter::zip(&self.told.inventory_numbers, &self.told.inventory)
            .map(|(number, name)| json!({ "id": number.to_string(), "name": name }))
            .collect();
        send("Char.Items.List", json!({ "location": "inv", "items": items }), out);
    }
}

fn send(package: &str, data: Value, out: &mut Vec<u8>) {
    subnegotiate(GMCP, format!("{package} {data}").as_bytes(), out);
}
