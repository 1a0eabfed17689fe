// The code samples in `docs/front-ends.md`, which the tests run exactly as a reader would copy them.

import { readFile } from "node:fs/promises";

/** The address that the samples use for the API. */
const SAMPLE_API = "http://localhost:8080";

/** Gives the first code block in `language` after `heading`, changed to call the server at `api`. */
export async function guideSample(heading: string, language: string, api: string): Promise<string> {
  const guide = await readFile(new URL("../../docs/front-ends.md", import.meta.url), "utf8");
  const headingStart = guide.indexOf(heading);
  if (headingStart === -1) throw new Error(`The guide has no heading "${heading}"`);

  const fence = "```";
  const afterFence = guide.slice(headingStart).split(fence + language)[1];
  if (!afterFence) throw new Error(`The guide has no ${language} block after "${heading}"`);

  const [code] = afterFence.split(fence);
  return code.replace(SAMPLE_API, api);
}
