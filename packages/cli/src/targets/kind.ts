import type { Contract, Sandbox } from "@toolpact/core";

/** A path, package name or URL; or a server's command and its arguments. */
export type Target = string | string[];

export interface TargetOptions {
  header?: string[];
  bindings?: string;
  denoAllow?: string[];
  config?: string;
  /** `true` demands throwaway surroundings. `"packs"` takes them wherever a pack offers them. */
  sandbox?: boolean | "packs";
  /** Load packs and modules with no worker. */
  inProcess?: boolean;
  /** Accept a server's requests for approval. */
  allowWrites?: boolean;
}

export interface OpenTarget extends Sandbox {
  /** Whether its writes land in throwaway surroundings. */
  sandboxed?: boolean;
}

/** One kind of target that is named by text. */
export interface TargetKind {
  matches(target: string): boolean;
  open(target: string, options: TargetOptions): Promise<OpenTarget>;
  /** For a kind whose contracts can be read without opening it. */
  contracts?(target: string, options: TargetOptions): Promise<Contract[]>;
}
