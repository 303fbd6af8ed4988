async function buffer(stream) {
  const chunks = [];
  for await (const chunk of stream) chunks.push(chunk instanceof Uint8Array ? chunk : Buffer.from(chunk));
  return Buffer.concat(chunks);
}

const text = async (stream) => (await buffer(stream)).toString().replace(/^\uFEFF/, '');

module.exports = {
  buffer,
  text,
  json: async (stream) => JSON.parse(await text(stream)),
  arrayBuffer: async (stream) => new Uint8Array(await buffer(stream)).buffer,
  blob: async (stream) => new Blob([await buffer(stream)]),
};
