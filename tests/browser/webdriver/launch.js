// Starts a stock Firefox or WebKitGTK, which Playwright cannot drive. Both take WebDriver's commands.
//
// FIREFOX and WEBKIT_DRIVER name the programs (by default `firefox-esr` and `WebKitWebDriver`).

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

/** @import { ChildProcess, StdioOptions } from "node:child_process" */

/** Each command by its name in Firefox's Marionette protocol, with its path over HTTP. */
const PATHS = {
  Navigate: "url",
  Back: "back",
  Refresh: "refresh",
  ExecuteScript: "execute/sync",
  PerformActions: "actions",
};

/** @typedef {(command: keyof typeof PATHS, parameters?: object) => Promise<any>} Send */

const TIMEOUTS = { script: 90_000, pageLoad: 90_000 };

/**
 * Tries something until it does not throw. After a minute, its last error is passed on.
 * @template T
 * @param {() => T | Promise<T>} attempt
 */
export async function eventually(attempt) {
  const deadline = Date.now() + 60_000;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(50);
    }
  }
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/** The programs that make up one browser. All that they write, downloads too, goes under `home`. */
export class Programs {
  /** @type {ChildProcess[]} */
  #started = [];

  /** @param {string} home An empty folder. */
  constructor(home) {
    this.home = home;
    // Ctrl-C does not reach other process groups.
    for (const signal of ["SIGINT", "SIGTERM"]) {
      process.once(signal, () => {
        for (const { pid } of this.#living()) process.kill(-Number(pid));
        process.kill(process.pid, signal);
      });
    }
  }

  /**
   * @param {string} program
   * @param {string[]} options
   * @param {Record<string, string>} variables
   * @param {StdioOptions} stdio
   */
  async start(program, options, variables = {}, stdio = "ignore") {
    const env = { PATH: process.env.PATH, HOME: this.home, LANG: "C.UTF-8", ...variables };
    // In a group of its own, so that its helpers can be ended with it.
    const child = spawn(program, options, { env, stdio, detached: true });
    await once(child, "spawn").catch(() => {
      throw new Error(`cannot run ${program}: install it, as .ci/run does`);
    });
    this.#started.push(child);
    return child;
  }

  async end() {
    for (const child of this.#living()) {
      process.kill(-Number(child.pid));
      await once(child, "exit");
    }
  }

  /** The last to start comes first. */
  *#living() {
    for (const child of this.#started.toReversed()) {
      if (child.exitCode === null && child.signalCode === null) yield child;
    }
  }
}

/**
 * Connects to Marionette, whose messages are each a length, a colon and JSON.
 * @param {number} port
 */
async function marionette(port) {
  const socket = connect(port, "127.0.0.1");
  await once(socket, "connect");
  const chunks = socket[Symbol.asyncIterator]();
  let unread = Buffer.alloc(0);
  const receive = async () => {
    for (;;) {
      const start = unread.indexOf(":") + 1;
      const end = start + Number(unread.subarray(0, start - 1));
      if (start > 0 && unread.length >= end) {
        const message = unread.subarray(start, end);
        unread = unread.subarray(end);
        return JSON.parse(message.toString());
      }
      const { value, done } = await chunks.next();
      if (done) throw new Error("Firefox has ended");
      unread = Buffer.concat([unread, value]);
    }
  };
  await receive();
  return async (/** @type {string} */ command, parameters = {}) => {
    const message = JSON.stringify([0, 0, `WebDriver:${command}`, parameters]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    const [, , error, result] = await receive();
    if (error) throw new Error(`${command}: ${error.message}`);
    return result?.value;
  };
}

/**
 * @param {Programs} programs
 * @returns {Promise<Send>}
 */
async function firefox(programs) {
  const { home } = programs;
  const preferences = {
    "marionette.port": 0,
    // The tests use only 127.0.0.1, and Firefox must not look for updates.
    "network.dns.disabled": true,
    // The preferences that Marionette would set let a file read other files, as a reader's cannot.
    "remote.prefs.recommended": false,
    // Nothing may open over the page at the first start.
    "browser.aboutwelcome.enabled": false,
    "browser.preonboarding.enabled": false,
    "browser.startup.page": 0,
    "browser.newtabpage.enabled": false,
    "datareporting.policy.dataSubmissionEnabled": false,
    "focusmanager.testmode": true,
  };
  const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  writeFileSync(join(home, "user.js"), lines.join(""));
  await programs.start(process.env.FIREFOX ?? "firefox-esr", ["--headless", "--marionette", "--profile", home]);
  const send = await eventually(() => marionette(Number(readFileSync(join(home, "MarionetteActivePort"), "utf8"))));
  await send("NewSession", { timeouts: TIMEOUTS });
  return send;
}

/**
 * @param {Programs} programs
 * @returns {Promise<Send>}
 */
async function webkit(programs) {
  // WebKitGTK needs a screen. Xvfb picks a free display, and prints its number when it is ready.
  const screen = await programs.start("Xvfb", ["-displayfd", "1"], {}, ["ignore", "pipe", "ignore"]);
  const display = (await screen.stdout?.[Symbol.asyncIterator]().next())?.value;
  if (!display) throw new Error("Xvfb did not start");
  const port = await freePort();
  const variables = { DISPLAY: `:${Number(display)}` };
  await programs.start(process.env.WEBKIT_DRIVER ?? "WebKitWebDriver", [`--port=${port}`], variables);
  const address = `http://127.0.0.1:${port}`;
  /** @type {(path: string, body: object) => Promise<any>} */
  const post = async (path, body) => {
    const response = await fetch(`${address}/${path}`, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  await eventually(() => fetch(`${address}/status`));
  const { sessionId } = await post("session", { capabilities: { alwaysMatch: { timeouts: TIMEOUTS } } });
  return (command, parameters = {}) => post(`session/${sessionId}/${PATHS[command]}`, parameters);
}

export const BROWSERS = { Firefox: firefox, WebKit: webkit };
