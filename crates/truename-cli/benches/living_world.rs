//! What a world costs a real server while it runs by itself. Linux only.
//!
//! `cargo bench --profile dist -p truename-cli --bench living_world`. Add `-- wandering`, `bursts`,
//! `churn` or `undo` for one part.

use std::fmt::Write as _;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_truename");

/// Each creature types a direction, as a player would, so its move is parsed, has hooks and is told.
const WANDER: &str = r#"
local ways = { "north", "south", "east", "west" }
timer("wander", { seconds = 10, on = "creature" }, function(_, creature)
	world.count = (world.count or 0) + 1
	assert(creature:obey(ways[math.random(4)]))
end)"#;

const BURST: &str = r#"
timer("stir", function(_, creature)
	world.count = (world.count or 0) + 1
	creature.stirred = true
end)
command { key = "arm", direct = "number", run = function(call)
	for number = 1, call.direct do
		start_timer("stir", { seconds = 3, subject = `creature{number - 1}` })
	end
	say("Done.")
end }"#;

/// Each pair is stored by one commit and destroyed in a later one, and the two name each other.
const CHURN: &str = r#"
command { key = "churn", run = function()
	for _, old in world.living or {} do
		old:destroy()
	end
	local living = {}
	for _ = 1, 125 do
		local a, b = make { name = "a rat", place = "room1" }, spawn("creature0", "room2")
		a.foe, b.foe = b, a
		table.move({ a, b }, 1, 2, #living + 1, living)
	end
	world.living = living
	say("Done.")
end }"#;

const TICKING: &str = r#"
timer("tick", function(_, rat) start_timer("tick", { turns = 1, subject = rat }) end)
command { key = "breed", run = function()
	for _ = 1, 250 do
		start_timer("tick", { turns = 1, subject = make { name = "a rat" } })
	end
end }"#;

/// A grid of rooms, 100 wide, that joins up at its edges. Every room has one fixed thing.
fn world(rooms: usize, creatures: usize, script: &str) -> TempDir {
    let mut text =
        "world = { title = 'Grid', start = 'room0' }\nkinds.creature.flags = ['person']\n"
            .to_owned();
    for room in 0..rooms {
        let [north, south, east, west] =
            [100, rooms - 100, 1, rooms - 1].map(|step| (room + step) % rooms);
        writeln!(text, "[rooms.room{room}]\nname = 'Room {room}'\ndescription = 'Bare.'").ok();
        writeln!(
            text,
            "exits = {{ n = 'room{north}', s = 'room{south}', e = 'room{east}', w = 'room{west}' }}"
        )
        .ok();
        writeln!(
            text,
            "[things.post{room}]\nname = 'a post'\nin = 'room{room}'\nflags = ['fixed']"
        )
        .ok();
    }
    for creature in 0..creatures {
        let room = creature * rooms / creatures;
        writeln!(
            text,
            "[things.creature{creature}]\nname = 'a goblin'\nkind = 'creature'\nin = 'room{room}'"
        )
        .ok();
    }
    let tally = "command { key = 'tally', run = function() say(`Done {world.count or 0}`) end }";
    let folder = tempfile::tempdir().expect("a folder can be made");
    for (name, text) in [("world.toml", text), ("game.luau", format!("{tally}{script}"))] {
        fs::write(folder.path().join(name), text).expect("the world can be written");
    }
    folder
}

/// A number that Linux reports of a process, by its file and the word before it.
fn figure(process: &Child, file: &str, label: &str) -> f64 {
    let text = fs::read_to_string(format!("/proc/{}/{file}", process.id())).expect("this is Linux");
    let words = text.split_whitespace().skip_while(|word| *word != label);
    words.skip(1).find_map(|word| word.parse().ok()).expect("the figure is there")
}

fn megabytes(process: &Child) -> f64 {
    figure(process, "status", "VmRSS:") / 1e3
}

/// A server, with one player connected.
struct Server {
    process: Child,
    player: BufReader<TcpStream>,
    folder: TempDir,
}

impl Server {
    fn start(folder: TempDir) -> Self {
        let mut serve = Command::new(BINARY);
        serve.args("serve . --db a.db --telnet 0 --web off --no-throttle --log warn".split(' '));
        let mut process =
            serve.current_dir(&folder).stdout(Stdio::piped()).spawn().expect("it starts");
        let mut lines = BufReader::new(process.stdout.take().expect("it is piped"))
            .lines()
            .map_while(Result::ok);
        let address =
            lines.find_map(|line| Some(line.trim().strip_prefix("telnet")?.trim().to_owned()));
        let player =
            BufReader::new(TcpStream::connect(address.expect("it listens")).expect("it answers"));
        let mut server = Self { process, player, folder };
        server.send("create ann open sesame");
        server.tally();
        server
    }

    fn send(&mut self, line: &str) {
        self.player.get_mut().write_all(format!("{line}\r\n").as_bytes()).expect("it is running");
    }

    /// Types a line, and returns what follows `Done` in the reply.
    fn types(&mut self, line: &str) -> String {
        self.send(line);
        loop {
            let mut bytes = Vec::new();
            assert!(self.player.read_until(b'\n', &mut bytes).expect("it is running") > 0);
            if let Some((_, rest)) = String::from_utf8_lossy(&bytes).split_once("Done") {
                return rest.trim().to_owned();
            }
        }
    }

    /// How many timers have run.
    fn tally(&mut self) -> f64 {
        self.types("tally").parse().expect("it is a number")
    }

    /// The microseconds of CPU that all its threads have used, and the bytes that it has written.
    fn spent(&self) -> [f64; 2] {
        let threads =
            fs::read_dir(format!("/proc/{}/task", self.process.id())).expect("this is Linux");
        let nanoseconds = threads.flatten().filter_map(|thread| {
            let text = fs::read_to_string(thread.path().join("schedstat")).ok()?;
            text.split(' ').next()?.parse::<f64>().ok()
        });
        [nanoseconds.sum::<f64>() / 1e3, figure(&self.process, "io", "wchar:")]
    }

    /// Prints the cost of each timer that runs during `work`, with its share of the commits.
    fn measure(&mut self, label: &str, work: impl FnOnce(&mut Self)) {
        let (count, before) = (self.tally(), self.spent());
        work(self);
        let (count, after) = (self.tally() - count, self.spent());
        let [cpu, bytes] = [0, 1].map(|at| (after[at] - before[at]) / count);
        let memory = megabytes(&self.process);
        println!("{label}: {count} firings, each {cpu:.0} µs and {bytes:.0} bytes; {memory:.0} MB");
    }

    /// Types a line every so often, and prints the slowest reply.
    fn play_for(&mut self, seconds: u64, pause: Duration) {
        let (began, mut slowest) = (Instant::now(), Duration::ZERO);
        while began.elapsed().as_secs() < seconds {
            std::thread::sleep(pause);
            let typed = Instant::now();
            self.tally();
            slowest = slowest.max(typed.elapsed());
        }
        println!("  (slowest reply {} ms)", slowest.as_millis());
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

fn wandering() {
    for (rooms, creatures) in [(12_000, 4_000), (120_000, 40_000)] {
        let mut server = Server::start(world(rooms, creatures, WANDER));
        // Until each creature has moved once, the database is still growing.
        std::thread::sleep(Duration::from_secs(11));
        let label = format!("{rooms} rooms and {creatures} creatures");
        server.measure(&format!("{label}, an idle player"), |_| {
            std::thread::sleep(Duration::from_secs(30))
        });
        server.measure(&format!("{label}, a line each second"), |server| {
            server.play_for(20, Duration::from_secs(1))
        });
        server.measure(&format!("{label}, 20 lines each second"), |server| {
            server.play_for(20, Duration::from_millis(50))
        });
    }
}

fn bursts() {
    for count in [1_000, 10_000] {
        let mut server = Server::start(world(12_000, 10_000, BURST));
        server.types(&format!("arm {count}"));
        server.measure("Timers that are due together", |server| {
            server.play_for(5, Duration::from_millis(100))
        });
    }
}

fn churn() {
    let mut server = Server::start(world(200, 1, CHURN));
    for made in (250..=1_000_000).step_by(250) {
        server.types("churn");
        if [10_000, 100_000, 1_000_000].contains(&made) {
            let size = |name| {
                fs::metadata(server.folder.path().join(name)).map_or(0, |file| file.len() / 1000)
            };
            let (memory, database, log) =
                (megabytes(&server.process), size("a.db"), size("a.db-wal"));
            println!(
                "{made} made and destroyed: {memory:.0} MB; database {database} KB, and its log {log} KB"
            );
        }
    }
    let mut admin = Command::new(BINARY);
    admin.args("admin staff ann --db a.db".split(' ')).current_dir(&server.folder);
    assert!(admin.output().expect("it starts").status.success());
    server.tally();
    server.send("@reload");
    server.tally();
    println!("After @reload: {:.0} MB", megabytes(&server.process));
}

fn undo() {
    let folder = world(200, 1, TICKING);
    let mut play = Command::new(BINARY);
    play.args(["play", ".", "--json"])
        .current_dir(&folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut process = play.spawn().expect("it starts");
    let mut input = process.stdin.take().expect("it is piped");
    let mut replies = BufReader::new(process.stdout.take().expect("it is piped")).lines().skip(1);
    for (line, count) in [("breed", 1), ("z", 300), ("z", 3000)] {
        for _ in 0..count {
            writeln!(input, "{line}").expect("it is running");
            replies.next();
        }
        println!(
            "250 timers in single play, after {count} more turns: {:.0} MB",
            megabytes(&process)
        );
    }
    drop(input);
    process.wait().ok();
}

fn main() {
    let named: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [(&str, fn()); 4] =
        [("wandering", wandering), ("bursts", bursts), ("churn", churn), ("undo", undo)];
    for (name, run) in parts {
        if named.is_empty() || named.iter().any(|word| word == name) {
            run();
        }
    }
}
