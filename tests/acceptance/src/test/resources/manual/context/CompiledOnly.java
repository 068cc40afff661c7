package context;

import java.lang.annotation.*;

/** Marks an example that is not run, and says why. */
@Retention(RetentionPolicy.RUNTIME)
public @interface CompiledOnly {
  String value();
}
