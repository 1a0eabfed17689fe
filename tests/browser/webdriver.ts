// Firefox and WebKit, as Debian packages them. Playwright drives only its own builds of those, so these are
// driven over WebDriver.

import { execSync, spawn } from "node:child_process";
import { expect } from "@playwright/test";
import { Builder, By, type WebDriver } from "selenium-webdriver";
import { findFreePort } from "./proxies";

export type Engine = "Firefox" | "WebKit";

const TIMEOUT_MS = 30_000;

const output = (command: string) => execSync(command, { encoding: "utf8" }).trim();

/** The command that starts an engine's driver, and the capabilities to ask it for. */
function driverOf(engine: Engine, port: number) {
  if (engine === "Firefox") {
    const options = { binary: output("command -v firefox-esr || command -v firefox"), args: ["-headless"] };
    return {
      command: ["geckodriver", "--port", `${port}`, "--websocket-port", "0"],
      capabilities: { browserName: "firefox", "moz:firefoxOptions": options },
    };
  }
  // WebKitGTK has no headless mode, so it gets a virtual screen.
  return {
    command: [
      "xvfb-run",
      "--auto-servernum",
      "--server-args=-screen 0 1280x1024x24",
      "WebKitWebDriver",
      `--port=${port}`,
    ],
    capabilities: { browserName: "MiniBrowser" },
  };
}

/** Starts a browser, calls `use` with it, and then stops it. */
export async function withBrowser(engine: Engine, use: (browser: Browser) => Promise<void>) {
  const port = await findFreePort();
  const url = `http://127.0.0.1:${port}`;
  const { command, capabilities } = driverOf(engine, port);
  // The driver leads a process group, so that the browser and the screen can be stopped with it.
  const driverProcess = spawn(command[0], command.slice(1), { detached: true, stdio: "ignore" });
  try {
    const isListening = () =>
      fetch(`${url}/status`).then(
        (reply) => reply.ok,
        () => false,
      );
    await expect.poll(isListening, { timeout: TIMEOUT_MS }).toBe(true);
    const driver = await new Builder().usingServer(url).withCapabilities(capabilities).build();
    try {
      await driver.manage().window().setRect({ width: 1100, height: 1000 });
      await use(new Browser(driver));
    } finally {
      await driver.quit();
    }
  } finally {
    if (driverProcess.pid) process.kill(-driverProcess.pid);
  }
}

/** The few steps that the journeys need. Each waits until the page is ready for it. */
export class Browser {
  constructor(readonly driver: WebDriver) {}

  async open(url: string) {
    await this.driver.get(url);
  }

  text(selector: string): Promise<string | undefined> {
    return this.driver.executeScript("return document.querySelector(arguments[0])?.textContent", selector);
  }

  count(selector: string): Promise<number> {
    return this.driver.executeScript("return document.querySelectorAll(arguments[0]).length", selector);
  }

  async expectText(selector: string, part: string) {
    await expect.poll(() => this.text(selector), { timeout: TIMEOUT_MS }).toContain(part);
  }

  async settled() {
    await expect.poll(() => this.count('[aria-busy="true"]'), { timeout: TIMEOUT_MS }).toBe(0);
  }

  async click(selector: string) {
    await expect
      .poll(() => this.count(selector), { timeout: TIMEOUT_MS, message: selector })
      .toBeGreaterThan(0);
    await this.settled();
    await this.driver.findElement(By.css(selector)).click();
    await this.settled();
  }

  /** Clicks a button by its `data-action`, late enough not to make a double tap with the click before. */
  async press(action: string) {
    await this.driver.sleep(450);
    await this.click(`main > :not([hidden]) [data-action="${action}"]:not([hidden])`);
  }

  async type(selector: string, ...keys: string[]) {
    await this.driver.findElement(By.css(selector)).sendKeys(...keys);
  }
}
