// Prints the files of this repository that the runtime was built from, given Cargo's list of them.
// If one of them changes, the next build of truename leaves the runtime out.
import { readFileSync } from "node:fs";
import { relative } from "node:path";

const rule = readFileSync(process.argv[2], "utf8").trim();
const paths = rule.slice(rule.indexOf(": ") + 2).split(/(?<!\\) /);
const own = paths.map((path) => relative(".", path.replaceAll("\\ ", " "))).filter((path) => path.startsWith("crates/"));
const manifests = own.map((path) => `${path.split("/", 2).join("/")}/Cargo.toml`);
console.log([...new Set([...own, ...manifests]), "Cargo.toml", "Cargo.lock", "scripts/build-runtime"].join("\n"));
