// Requests to the server.

/**
 * Gets, or posts a body. A refusal is thrown with the server's words.
 * @param {string} name
 * @param {unknown} [body]
 */
export async function ask(name, body) {
  const post = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/api/${name}`, body === undefined ? {} : post);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @param {string} name
 * @param {unknown} [body]
 */
export const askJson = async (name, body) => (await ask(name, body)).json();
