// Keeps the commits that users care about. With none, the model is not asked.
export default function ({ swarm }) {
  const changes = swarm.content.split("\n").filter((subject) => /^(feat|fix)\b/.test(subject));
  return changes.length > 0 ? changes.join("\n") : { $skip: true, content: "Nothing changed for users." };
}
