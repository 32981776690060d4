import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the site work under any path.
  base: "./",
  worker: { format: "es" },
  // Graphviz is one large file, which is loaded only when a graph is shown.
  build: { chunkSizeWarningLimit: 2000 },
  // Finding these only when a worker starts would reload the page.
  optimizeDeps: { include: ["@viz-js/viz"] },
});
