// Runs in a web worker, after TeaVM's runtime. The first message is the kernel; each later one is a request.
let kernel;

onmessage = async ({ data }) => {
  kernel ??= TeaVM.wasmGC.load(data.kernel);
  try {
    const { exports } = await kernel;
    if (data.route) {
      exports.answer(data.route, data.request, (last, status, body) =>
        postMessage({ last, status, text: new TextDecoder().decode(body) }));
    }
  } catch (error) {
    postMessage({ crash: { name: error.name, message: String(error.message ?? error) } });
  }
};
