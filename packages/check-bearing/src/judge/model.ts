import { cacheFolder } from '@skf/core/cache-folder';
import type { JudgeSettings } from '@skf/core/compass/settings';
import { errorMessage, SkfError } from '@skf/core/errors';
import { applyChanges } from '@skf/core/file-changes';
import { oneLine, truncate } from '@skf/core/safe-text';
import { readText } from '@skf/core/text-file';
import { join } from 'node:path';
import pLimit from 'p-limit';
import * as v from 'valibot';
import { faultIn } from './answers';
import { digestOf } from './questions';

const atOnce = 8;

async function connect({ provider, model, baseUrl: baseURL }: JudgeSettings, apiKey: string | undefined) {
  if (provider === 'anthropic')
    return (await import('@ai-sdk/anthropic')).createAnthropic({ baseURL, apiKey })(model);
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  return createOpenAICompatible({ name: 'judge', baseURL: baseURL ?? '', apiKey })(model);
}

/** The reply's JSON object, which models like to put in a fence. */
function parseReply<Schema extends v.GenericSchema>(text: string, schema: Schema): v.InferOutput<Schema> {
  let value: unknown;
  try {
    value = JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
  } catch {
    throw new Error('its reply is not JSON');
  }
  const result = v.safeParse(schema, value);
  if (!result.success) throw new Error(`its reply does not fit the schema (${faultIn(result)})`);
  return result.output;
}

/** Asks the configured model. A reply that passes the schema is cached by the model and the whole prompt. */
export function modelAsker(settings: JudgeSettings) {
  const { provider, model, baseUrl, timeoutSeconds } = settings;
  const keyName = settings.apiKeyEnv ?? (provider === 'anthropic' ? 'ANTHROPIC_API_KEY' : undefined);
  const apiKey = keyName && process.env[keyName];
  const limit = pLimit(atOnce);
  const giveUp = new AbortController();

  async function complete(prompt: string): Promise<string> {
    if (keyName && !apiKey) throw new Error(`${keyName} is not set`);
    giveUp.signal.throwIfAborted();
    // The SDK would print its notes on stdout, which may be holding JSON.
    Object.assign(globalThis, { AI_SDK_LOG_WARNINGS: false });
    const { generateText } = await import('ai');
    const deadline = AbortSignal.timeout(timeoutSeconds * 1000);
    const abortSignal = AbortSignal.any([deadline, giveUp.signal]);
    const reply = generateText({
      model: await connect(settings, apiKey),
      prompt,
      maxOutputTokens: 4096,
      abortSignal,
    });
    const { text } = await reply.catch((error: unknown) => {
      throw deadline.aborted ? new Error(`it did not answer within ${timeoutSeconds} s`) : error;
    });
    return text;
  }

  return async <Schema extends v.GenericSchema>(
    prompt: string,
    schema: Schema,
  ): Promise<v.InferOutput<Schema>> => {
    const file = `${digestOf(JSON.stringify([provider, model, baseUrl, prompt]))}.txt`;
    try {
      const text = readText(join(cacheFolder('judge'), file)) ?? (await limit(complete, prompt));
      const reply = parseReply(text, schema);
      applyChanges(cacheFolder('judge'), [{ path: file, content: text }]);
      return reply;
    } catch (error) {
      giveUp.abort();
      const { statusCode } = ((error as { lastError?: object }).lastError ?? error) as {
        statusCode?: number;
      };
      const cause = `${statusCode ? `HTTP ${statusCode}: ` : ''}${errorMessage(error)}`;
      throw new SkfError(
        `The judge (${model}) failed: ${truncate(oneLine(apiKey ? cause.replaceAll(apiKey, '***') : cause), 400)}`,
        'Run the command again, check "judge" in nx.json, or let an agent answer with --briefs.',
      );
    }
  };
}
