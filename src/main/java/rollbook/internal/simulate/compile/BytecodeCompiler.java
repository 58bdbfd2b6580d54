package rollbook.internal.simulate.compile;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rollbook.internal.simulate.interpret.Node;
import rollbook.internal.simulate.interpret.Op;

/**
 * Compiles a tree to hidden classes that do just what evaluating it does, with the same random
 * numbers. A large tree is cut into methods that the JIT compiler will take, each in a class of its
 * own, so no limit of a class file is ever near.
 */
public final class BytecodeCompiler {
  /** The nodes that are methods, with their code once it is written. */
  private final IdentityHashMap<Node, @Nullable Op> methods = new IdentityHashMap<>();

  /** The first method that uses each register; one that a second uses stays in the machine. */
  private final Map<Integer, Node> users = new HashMap<>();

  private final Set<Integer> shared = new HashSet<>();

  private BytecodeCompiler() {}

  /** A node that stands for the root. */
  public static Node compile(Node root) {
    BytecodeCompiler compiler = new BytecodeCompiler();
    compiler.methods.put(root, null);
    compiler.cut(root);
    for (Node method : compiler.methods.keySet()) {
      compiler.findRegisters(method, method);
    }
    return new Node.Apply(compiler.method(root), Node.NEVER, false);
  }

  /** Makes methods of the largest operands until the rest is small enough, and gives its size. */
  private int cut(Node node) {
    if (node instanceof Node.Call call && !methods.containsKey(call.body)) {
      methods.put(call.body, null);
      cut(call.body);
    }
    int[] sizes = node.operands.stream().mapToInt(this::cut).toArray();
    int size = node.ownSize + Arrays.stream(sizes).sum();
    for (int least = Node.METHOD_SIZE / 2; size > Node.METHOD_SIZE && least > 2; least /= 2) {
      for (int i = 0; i < sizes.length && size > Node.METHOD_SIZE; i++) {
        if (sizes[i] > least) {
          methods.put(node.operands.get(i), null);
          size -= sizes[i] - 2;
          sizes[i] = 2;
        }
      }
    }
    return size;
  }

  private void findRegisters(Node node, Node method) {
    int register =
        node instanceof Node.Get get
            ? get.register
            : node instanceof Node.Put put ? put.register : -1;
    if (register >= 0 && !method.equals(users.computeIfAbsent(register, unused -> method))) {
      shared.add(register);
    }
    for (Node operand : node.operands) {
      if (!isMethod(operand)) {
        findRegisters(operand, method);
      }
    }
  }

  boolean isMethod(Node node) {
    return methods.containsKey(node);
  }

  /** The registers that only this method uses, which can be its locals. */
  List<Integer> privateRegisters(Node method) {
    return users.keySet().stream()
        .filter(register -> method.equals(users.get(register)) && !shared.contains(register))
        .toList();
  }

  Op method(Node node) {
    Op method = methods.get(node);
    if (method == null) {
      method = new MethodWriter(this, node).define();
      methods.put(node, method);
    }
    return method;
  }
}
