package rollbook.browser.build;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.Stream;
import org.teavm.model.AccessLevel;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.ElementModifier;
import org.teavm.model.MethodDescriptor;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.ValueType;
import org.teavm.model.emit.ProgramEmitter;
import org.teavm.model.emit.ValueEmitter;
import rollbook.browser.jdk.JdkMethods;
import rollbook.browser.jdk.Supplies;

/** Puts each method of {@link JdkMethods} into the class that its {@link Supplies} names. */
public final class MethodSupplier implements ClassHolderTransformer {
  private final Method[] supplied = JdkMethods.class.getMethods();

  @Override
  public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
    for (Method method : supplied) {
      Supplies supplies = method.getAnnotation(Supplies.class);
      if (supplies != null && isHome(type, supplies)) {
        supply(type, method, supplies.instance(), context);
      }
    }
  }

  /** An interface's instance method belongs in the classes that implement it. */
  private static boolean isHome(ClassHolder type, Supplies supplies) {
    String name = supplies.value().getName();
    return supplies.instance() && supplies.value().isInterface()
        ? type.getInterfaces().contains(name)
        : type.getName().equals(name);
  }

  private static void supply(
      ClassHolder type, Method method, boolean instance, ClassHolderTransformerContext context) {
    ValueType[] signature =
        Stream.concat(Stream.of(method.getParameterTypes()), Stream.of(method.getReturnType()))
            .map(ValueType::parse)
            .toArray(ValueType[]::new);
    MethodDescriptor descriptor =
        new MethodDescriptor(
            method.getName(), Arrays.copyOfRange(signature, instance ? 1 : 0, signature.length));
    MethodHolder replaced = type.getMethod(descriptor);
    if (replaced != null) {
      type.removeMethod(replaced);
    }
    MethodHolder added = new MethodHolder(descriptor);
    added.setLevel(AccessLevel.PUBLIC);
    if (!instance) {
      added.getModifiers().add(ElementModifier.STATIC);
    }
    type.addMethod(added);

    ProgramEmitter body = ProgramEmitter.create(added, context.getHierarchy());
    ValueEmitter[] arguments = new ValueEmitter[method.getParameterCount()];
    // Variable 0 is `this`, even in a static method.
    Arrays.setAll(arguments, at -> body.var(instance ? at : at + 1, signature[at]));
    ValueEmitter result =
        body.invoke(
            new MethodReference(JdkMethods.class.getName(), method.getName(), signature),
            arguments);
    if (method.getReturnType() == void.class) {
      body.exit();
    } else {
      result.returnValue();
    }
  }
}
