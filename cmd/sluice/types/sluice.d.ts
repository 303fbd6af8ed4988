// What a lambda is given, as printed by `sluice types`. All of it is global, and needs no import.

interface LambdaInput {
  /** The direct dependencies, in the order in which the task lists them. */
  tasks: TaskResult[];
  meta: LambdaMeta;
  /** In a transformer of a SwarmSDK workflow. */
  swarm?: SwarmContext;
  /** In a step of a Prodigy workflow. */
  prodigy?: ProdigyContext;
  /** In a handler of a pforge tool. */
  pforge?: PforgeContext;
}

/** What an upstream task left. A field that does not apply is absent. */
interface TaskResult {
  taskId: string;
  taskTitle: string;
  taskType: "agent" | "transformer";
  status: "success" | "failure";
  /** In milliseconds. */
  duration: number;
  /** An agent's answer. */
  workerOutput?: string;
  agentRole?: string;
  qcResult?: QCResult;
  /** A transformer's output. */
  transformerOutput?: string;
  lambdaName?: string;
}

/** A reviewer's verdict on an agent's work. */
interface QCResult {
  passed: boolean;
  score: number;
  feedback: string;
  issues: string[];
  requiredFixes: string[];
}

interface LambdaMeta {
  transformerId: string;
  lambdaName: string;
  dependencyCount: number;
  executionId: string;
}

interface SwarmContext {
  event: "input" | "output";
  node: string;
  original_prompt: string;
  /** Null on the input of a node that has two or more dependencies. */
  content: string | null;
  /** By node. Absent while no node has a result. */
  all_results?: Record<string, SwarmResult>;
  /** On input only. */
  dependencies?: string[];
}

interface SwarmResult {
  content: string;
  agent: string;
  /** In seconds. */
  duration: number;
  success: boolean;
}

interface ProdigyContext {
  phase: "steps" | "setup" | "map" | "reduce";
  /** The captures, and the names from `env` and `--var`. */
  vars: Record<string, any>;
  /** This and the next two are set in the map. */
  item?: any;
  item_id?: string;
  item_index?: number;
  /** In reduce. */
  map?: ProdigyMap;
}

interface ProdigyMap {
  total: number;
  successful: number;
  failed: number;
  results: ProdigyResult[];
}

interface ProdigyResult {
  item_id: string;
  item: any;
  success: boolean;
  status: "Success" | "Failed" | "Timeout";
  output: string;
  error: string | null;
  commits: string[];
}

interface PforgeContext {
  tool: string;
  /** The tool's arguments, checked against its schema. */
  params: Record<string, any>;
  /** In a step of a pipeline. */
  variables?: Record<string, any>;
}

/** The functions of a Go program that embeds sluice. Declare this interface again to name them. */
interface LambdaHost {
  [name: string]: (...args: any[]) => any;
}

/** In a plain body. */
declare const input: LambdaInput;
/** In a plain body. */
declare const tasks: TaskResult[];
/** In a plain body. */
declare const meta: LambdaMeta;
/** Only where the embedding program offers functions. */
declare const host: LambdaHost;
