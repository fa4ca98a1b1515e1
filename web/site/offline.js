// Has the service worker keep the site for use offline. Browsers allow that only over HTTPS.

addEventListener("load", async () => {
  const { serviceWorker } = navigator;
  try {
    // This script is served from static/VERSION/.
    await serviceWorker.register(new URL("../../service-worker.js", import.meta.url));
  } catch {
    // The site works without it, as long as there is a network.
    return;
  }
  serviceWorker.controller?.postMessage({ loaded: import.meta.url });
});
