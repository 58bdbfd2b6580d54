package rollbook.browser.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.teavm.tooling.ConsoleTeaVMToolLog;
import org.teavm.tooling.TeaVMProblemRenderer;
import org.teavm.tooling.TeaVMTargetType;
import org.teavm.tooling.TeaVMTool;
import org.teavm.tooling.TeaVMToolException;
import org.teavm.vm.TeaVMOptimizationLevel;
import rollbook.browser.Kernel;

/** Compiles {@link Kernel}, and all that it reaches, to WebAssembly. */
final class KernelCompiler {
  private static final String MODULE = "kernel.wasm";

  private KernelCompiler() {}

  /** Gives the module, which it writes in the folder that these classes were compiled to. */
  static Path compile(Path folder) throws IOException, TeaVMToolException {
    String rules = "rollbook/rules/";
    Files.writeString(
        folder.resolve(KernelResources.INDEX),
        KernelResources.under(rules).stream()
            .map(name -> name.substring(rules.length()))
            .collect(Collectors.joining("\n")));

    TeaVMTool tool = new TeaVMTool();
    tool.setTargetType(TeaVMTargetType.WEBASSEMBLY_GC);
    tool.setMainClass(Kernel.class.getName());
    tool.setClassLoader(KernelCompiler.class.getClassLoader());
    tool.getTransformers().add(MethodSupplier.class.getName());
    tool.setTargetDirectory(folder.toFile());
    tool.setTargetFileName(MODULE);
    tool.setOptimizationLevel(TeaVMOptimizationLevel.ADVANCED);
    tool.setObfuscated(!Boolean.getBoolean("page.names"));
    // Bad casts, nulls and indices throw, as they do on the JVM, and do not trap.
    tool.setStrict(true);
    tool.generate();
    if (!tool.getProblemProvider().getSevereProblems().isEmpty()) {
      TeaVMProblemRenderer.describeProblems(
          tool.getDependencyInfo().getCallGraph(),
          tool.getProblemProvider(),
          new ConsoleTeaVMToolLog(false));
      throw new IllegalStateException("The kernel is not portable; see docs/internals/browser.md.");
    }
    return folder.resolve(MODULE);
  }
}
