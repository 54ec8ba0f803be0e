// A server of the tests' own, with a browser to visit it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { binary, launch, scratch, watchedPage } from "./support.js";

export class Server {
  troubles = [];
  #root = scratch();
  #world = [];
  #port = "0";
  #process;
  #browser;

  /** With no text for a `world.toml`, it hosts the built-in game. */
  constructor(world) {
    if (!world) return;
    writeFileSync(join(this.#root, "world.toml"), world);
    this.#world = [this.#root];
  }

  get address() {
    return `http://127.0.0.1:${this.#port}/`;
  }

  async open() {
    await this.start();
    this.#browser = await launch();
  }

  async close() {
    await this.#browser.close();
    await this.stop();
    rmSync(this.#root, { recursive: true });
  }

  async start() {
    const options = ["--db", join(this.#root, "a.db"), "--telnet", "off", "--web", this.#port, "--log", "off"];
    this.#process = spawn(binary, ["serve", ...this.#world, ...options], { stdio: ["ignore", "pipe", "inherit"] });
    for await (const line of createInterface(this.#process.stdout)) {
      const found = line.match(/http:.*:(\d+)/);
      if (found) return (this.#port = found[1]);
    }
  }

  async stop() {
    this.#process.kill();
    await once(this.#process, "exit");
  }

  page(options) {
    return watchedPage(this.#browser, this.troubles, options);
  }

  /** A page whose link can be slowed, made to die in silence, or cut. */
  async pageWithALink(options) {
    const page = await this.page(options);
    let [held, isDead, sockets] = [undefined, false, []];
    await page.routeWebSocket(/socket/, (client) => {
      if (isDead) return client.close();
      const server = client.connectToServer();
      sockets.push(client);
      client.onMessage((message) => isDead || server.send(message));
      // The server is not told, as it would not be if the network had gone.
      client.onClose(() => isDead || server.close());
      server.onMessage((message) => isDead || (held ? held.push(() => client.send(message)) : client.send(message)));
      server.onClose(() => isDead || client.close());
    });
    const link = {
      hold: () => (held = []),
      release() {
        held.forEach((send) => send());
        held = undefined;
      },
      die: () => (isDead = true),
      cut: () => Promise.all(sockets.splice(0).map((client) => client.close())),
      mend: () => (isDead = false),
    };
    return { page, link };
  }

  async enter(name, button, options, password) {
    return this.logIn(await this.page(options), name, button, password);
  }

  async fillIn(page, name, password = "open sesame") {
    await page.goto(this.address);
    await page.getByLabel("Name").fill(name);
    await page.getByLabel("Password").fill(password);
  }

  async logIn(page, name, button, password) {
    await this.fillIn(page, name, password);
    await page.getByRole("button", { name: button }).click();
    return page;
  }
}
