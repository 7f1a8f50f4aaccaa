// @ts-check
// Lists and calls every tool of the jobs toolset with the official TypeScript MCP client. The store needs jobs and a profile.
//
//   node client.js stdio jobsift --sample mcp
//   node client.js http http://127.0.0.1:8766/mcp    (sends JOBSIFT_TOKEN: see `jobsift token`)
import assert from "node:assert/strict";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";

/** @typedef {Record<string, unknown>} Fields */
/** @typedef {{results: {id: string, title: string}[]}} Rows */

/**
 * @param {string[]} args
 * @returns {StdioClientTransport | StreamableHTTPClientTransport}
 */
function transportFor([kind, target, ...rest]) {
  const env = /** @type {Record<string, string>} */ (process.env);
  if (kind === "stdio" && target) {
    return new StdioClientTransport({ command: target, args: rest, env });
  }
  assert(kind === "http" && target, "usage: client.js stdio COMMAND [ARG...] | client.js http URL");
  const headers = env.JOBSIFT_TOKEN ? { Authorization: `Bearer ${env.JOBSIFT_TOKEN}` } : undefined;
  return new StreamableHTTPClientTransport(new URL(target), { requestInit: { headers } });
}

/**
 * The client itself checks each structured result against the tool's output schema.
 * @param {Client} client
 * @param {string} name
 * @param {Fields} args
 * @returns {Promise<{failed: boolean, value: Fields}>}
 */
async function call(client, name, args) {
  const result = CallToolResultSchema.parse(await client.callTool({ name, arguments: args }));
  const [content] = result.content;
  assert(content?.type === "text", `${name} gave no text`);
  /** @type {Fields} */
  const value = JSON.parse(content.text);
  if (!result.isError) {
    assert.deepEqual(result.structuredContent, value);
  }
  return { failed: result.isError === true, value };
}

/**
 * @param {Client} client
 * @returns {Promise<string[]>} the tools that were called
 */
async function exercise(client) {
  const { tools } = await client.listTools();
  const [best] = /** @type {Rows} */ ((await call(client, "rank_jobs", { limit: 3 })).value).results;
  assert(best, "no job was ranked");
  /** @type {Fields} */
  const required = { query: best.title, job_id: best.id, job_ids: [best.id], sql: "SELECT title, salary_min FROM jobs LIMIT 3" };
  for (const tool of tools) {
    const args = Object.fromEntries((tool.inputSchema.required ?? []).map((name) => [name, required[name]]));
    const { failed, value } = await call(client, tool.name, args);
    assert(!failed, `${tool.name}: ${JSON.stringify(value)}`);
  }

  const { failed, value } = await call(client, "get_job_details", { job_ids: ["nope"] });
  assert(failed, "an unknown job is no error");
  assert.equal(/** @type {{code: string}} */ (value.error).code, "not_found");

  for (const { uri } of (await client.listResources()).resources) {
    assert((await client.readResource({ uri })).contents.length > 0, `${uri} is empty`);
  }
  assert((await client.listPrompts()).prompts.length > 0, "there are no prompts");
  return tools.map((tool) => tool.name);
}

const client = new Client({ name: "jobsift-tsclient", version: "1" });
await client.connect(transportFor(process.argv.slice(2)));
try {
  console.log((await exercise(client)).join("\n"));
} finally {
  await client.close();
}
