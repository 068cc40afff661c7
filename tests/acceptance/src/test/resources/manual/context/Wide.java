package context;

import java.lang.annotation.*;

/** Marks an example that needs the local model, and so runs only with -Dwide. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Wide {}
