export default ({ swarm }) => `# Release notes\n\n${swarm.content}`;
