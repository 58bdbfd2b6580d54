package rollbook.browser.jdk;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Makes a method of {@link JdkMethods} the body of its namesake in another class. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Supplies {
  Class<?> value();

  /** Whether the first parameter stands for {@code this}. */
  boolean instance() default false;
}
