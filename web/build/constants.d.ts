// What the build writes into the code that it bundles.

/** The site's folder of scripts, styles and solver, which is named after its contents. */
declare const SITE_FOLDER: string;
/** Every file of the site but its pages and its extras. */
declare const SITE_FILES: string[];
/** The files that most visitors never need. */
declare const SITE_EXTRAS: string[];
/** The address of each page, from the site's own. */
declare const SITE_PAGES: string[];

/** The text of worker/worker.js. */
declare const WORKER_SOURCE: string;
/** The WebAssembly modules and their weights, by name: each gzipped, in base 64. */
declare const PACKED_FILES: Record<string, string>;
