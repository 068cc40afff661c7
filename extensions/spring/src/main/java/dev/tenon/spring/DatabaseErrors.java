package dev.tenon.spring;

import dev.tenon.agent.spi.NeverApproves;
import dev.tenon.internal.Credentials;
import dev.tenon.internal.Disclosure;
import dev.tenon.tool.ToolResult;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/**
 * Keeps SQL, table names and other people's values from the model, also where an application has
 * its own wording of errors in place of the default.
 */
final class DatabaseErrors implements NeverApproves {
  private static final Log LOG = LogFactory.getLog(DatabaseErrors.class);

  // By name, so that none is a dependency.
  private static final Set<String> TYPES =
      Set.of(
          "java.sql.SQLException",
          "jakarta.persistence.PersistenceException",
          "org.springframework.dao.DataAccessException",
          "org.springframework.transaction.TransactionException");

  @Override
  public ToolResult intercept(Chain chain) {
    ToolResult result = chain.proceed();
    Throwable cause = result.cause().orElse(null);
    if (cause == null || !involvesDatabase(cause) || Disclosure.refersToLog(result.text())) {
      return result;
    }
    ToolResult.Failure failure = result.failure().orElseThrow();
    String text =
        chain.spec().name()
            + switch (failure) {
              case UNWRITABLE_RESULT ->
                  " did run, but its result cannot be read from the database.";
              case BAD_ARGUMENTS -> " did not run: there was a database error.";
              default -> " failed: there was a database error.";
            };
    // Both a toolset and its agent may have this interceptor.
    if (!text.equals(result.text())) {
      LOG.warn(text, Credentials.masked(cause));
    }
    return ToolResult.error(failure, text, cause);
  }

  /** A wrapper's message often repeats that of its cause, so the whole chain counts. */
  private static boolean involvesDatabase(Throwable thrown) {
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Throwable link = thrown; link != null && seen.add(link); link = link.getCause()) {
      if (Stream.<Class<?>>iterate(link.getClass(), Objects::nonNull, Class::getSuperclass)
          .anyMatch(type -> TYPES.contains(type.getName()))) {
        return true;
      }
    }
    return false;
  }
}
