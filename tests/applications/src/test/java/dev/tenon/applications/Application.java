package dev.tenon.applications;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.tenon.spring.Agents;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.boot.Banner;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.core.io.Resource;
import org.springframework.data.domain.PageRequest;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.expression.spel.support.StandardEvaluationContext;
import org.springframework.expression.spel.support.StandardTypeLocator;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/** A running application, whose methods can be called as tools and from Java. */
final class Application implements AutoCloseable {
  private static final SchemaRegistry SCHEMAS =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

  private final ConfigurableApplicationContext context;
  private final StandardEvaluationContext beans = new StandardEvaluationContext();
  private final Map<String, Schema> outputSchemas = new HashMap<>();
  private final Set<String> called = new HashSet<>();
  private final List<String> secrets;
  private final Toolset tools;

  /**
   * Starts the application.
   *
   * @param toolTypes the full names of the types that have {@code @Tool}
   * @param secrets what no result and no error may contain
   */
  Application(
      ClassLoader classes,
      Class<?> configuration,
      List<String> toolTypes,
      List<String> secrets,
      String... properties) {
    this.secrets = secrets;
    ClassLoader usual = ClassUtils.overrideThreadContextClassLoader(classes);
    try {
      context =
          new SpringApplicationBuilder(new DefaultResourceLoader(classes), configuration)
              .bannerMode(Banner.Mode.OFF)
              .properties(properties)
              .run();
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
    beans.setTypeLocator(new StandardTypeLocator(classes));
    beans.registerFunction(
        "page", ClassUtils.getStaticMethod(PageRequest.class, "of", int.class, int.class));
    for (String name : toolTypes) {
      Class<?> type = ClassUtils.resolveClassName(name, classes);
      beans.setVariable(type.getSimpleName(), context.getBean(type));
    }
    tools = context.getBean(Agents.class).tools();
  }

  <T> T bean(Class<T> type) {
    return context.getBean(type);
  }

  Database database(String... scripts) {
    return new Database(
        bean(DataSource.class),
        Stream.of(scripts).map(context::getResource).toArray(Resource[]::new));
  }

  /** Calls the application with no Tenon in between. {@code #Type} is the bean of that type. */
  Object java(String expression) {
    return new SpelExpressionParser().parseExpression(expression).getValue(beans);
  }

  /** Calls a tool that must succeed. */
  JsonNode call(String method, Object arguments) {
    ToolResult result = attempt(method, arguments);
    if (result.isError()) {
      throw new AssertionError(result + "\nfor " + arguments, result.cause().orElse(null));
    }
    return Json.parse(result.json());
  }

  /** Calls a tool, and checks that what it gives has no secret and fits its schema. */
  ToolResult attempt(String method, Object arguments) {
    String tool = toolOf(method);
    ToolResult result = tools.call(tool, Json.parse(arguments.toString()).toString());
    assertThat(result.text()).doesNotContain(secrets);
    if (!result.isError()) {
      called.add(tool);
      assertThat(outputSchema(tool).validate(Json.parse(result.json())))
          .as("what the schema of %s has against %s", tool, result)
          .isEmpty();
    }
    return result;
  }

  List<String> toolNames() {
    return tools.specs().stream().map(ToolSpec::name).toList();
  }

  /** The tools that have not yet had a call that succeeded. */
  List<String> untriedTools() {
    return toolNames().stream().filter(tool -> !called.contains(tool)).toList();
  }

  @Override
  public void close() {
    context.close();
  }

  /**
   * The tests always write {@code Type_method}. A tool has the type only if others share its name.
   */
  private String toolOf(String method) {
    String qualified = StringUtils.uncapitalize(method);
    return tools.spec(qualified).isPresent() ? qualified : method.split("_", 2)[1];
  }

  private Schema outputSchema(String tool) {
    return outputSchemas.computeIfAbsent(
        tool, name -> SCHEMAS.getSchema(Json.parse(tools.spec(name).orElseThrow().outputSchema())));
  }
}
