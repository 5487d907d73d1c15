// Calls to the banker. A command is retried under the same id, so it is never applied twice.

const RETRY_PAUSES_MS = [300, 1000, 2000];

export class Refused extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

export function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(16)).join("-");
}

export async function download(path, key) {
  const response = await fetch(path, { headers: { Authorization: `Bearer ${key}` } });
  return response.ok ? response.blob() : read(response);
}

export async function upload(path, key, file) {
  return read(await fetch(path, { method: "POST", headers: { Authorization: `Bearer ${key}` }, body: file }));
}

export async function get(path, key) {
  return read(await fetch(path, { headers: { Authorization: `Bearer ${key}` } }));
}

// `body` is a function, because a press must state its age anew at each attempt.
export async function post(path, key, body = () => ({})) {
  const headers = { Authorization: `Bearer ${key}`, "Content-Type": "application/json" };
  for (let attempt = 0; ; attempt += 1) {
    try {
      return await read(await fetch(path, { method: "POST", headers, body: JSON.stringify(body()) }));
    } catch (error) {
      const final = error instanceof Refused && error.status !== 503;
      if (final || attempt === RETRY_PAUSES_MS.length) throw error;
      await new Promise((resume) => setTimeout(resume, RETRY_PAUSES_MS[attempt]));
    }
  }
}

async function read(response) {
  const body = await response.json();
  if (!response.ok) throw new Refused(response.status, body.detail);
  return body;
}
