// Prints the licences that a copy of a program must carry: each text once, under the names of all that use it.
//   node scripts/licences.mjs PACKAGE TARGET [TOOLCHAIN]
// TOOLCHAIN is the folder that holds Emscripten, for the web runtime.
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

const [program, target, toolchain] = process.argv.slice(2);
const cargo = (...words) => execFileSync("cargo", [...words, "--locked"], { encoding: "utf8", maxBuffer: 1 << 28 });
const read = (path) => readFileSync(path, "utf8").replace(/[ \t\r]+$/gm, "").trim();

/** @type {Map<string, Set<string>>} */
const users = new Map();

/** @type {(name: string, text: string) => void} */
function note(name, text) {
  users.set(text, (users.get(text) ?? new Set()).add(name));
}

/** Of a choice of licences, MIT is taken. @type {(crate: object) => string[]} */
function textsOf({ manifest_path: manifest, license, authors, repository }) {
  const files = readdirSync(dirname(manifest), { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying)/i.test(entry.name))
    .map((entry) => entry.name);
  const mit = files.filter((name) => /mit/i.test(name));
  const chosen = mit.length && !license.includes("AND") ? mit : files.filter((name) => !(mit.length && /apache/i.test(name)));
  const texts = chosen.map((name) => read(join(dirname(manifest), name)));
  const source = `Under ${license}, by ${authors.join(", ") || "its authors"}. Its source is at ${repository}.`;
  // The Mozilla licence asks that a copy say where the source is.
  return texts.length && !license.includes("MPL") ? texts : [source];
}

note("truename", read("LICENSE"));
note("The English word lists", read("crates/truename/data/LICENSE-WORDS"));
note("The Rust standard library", "Copyright The Rust Project Developers, under the MIT licence.");
note("Luau", "Copyright Roblox Corporation, and Lua.org, PUC-Rio, under the MIT licence.");
if (toolchain) {
  const libraries = join(toolchain, "lib");
  const emscripten = join(libraries, readdirSync(libraries).find((name) => name.startsWith("emscripten-")));
  note("Emscripten", read(join(emscripten, "LICENSE")));
  note("musl", read(join(emscripten, "system/lib/libc/musl/COPYRIGHT")));
  note("xz-decompress", "Copyright Steve Sanderson and Igalia, S.L., under the MIT licence.");
}

const tree = cargo("tree", "-p", program, "--target", target, "-e", "normal,no-proc-macro", "--prefix", "none");
const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
for (const crate of JSON.parse(cargo("metadata", "--format-version", "1", "--filter-platform", target)).packages) {
  if (crate.source && linked.has(`${crate.name} v${crate.version}`)) textsOf(crate).forEach((text) => note(crate.name, text));
}
for (const [text, names] of users) console.log(`== ${[...names].join(", ")} ==\n\n${text}\n`);
