package dev.tenon.tool.json;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Knows, by name, what frameworks put in place of an application's objects and collections. */
final class Proxies {
  /** In the names that CGLIB, Javassist, Byte Buddy and their users give to subclasses. */
  private static final List<String> MARKERS =
      List.of("$$", "$HibernateProxy", "$HibernateBasicProxy", "$ByteBuddy$", "$MockitoMock$");

  /** The packages of interfaces that say how a proxy works, and not what it stands for. */
  private static final List<String> PLUMBING =
      List.of(
          "java.",
          "org.hibernate.",
          "org.springframework.aop.",
          "org.springframework.core.",
          "org.springframework.data.projection.");

  private static final String PROXY = "org.hibernate.proxy.HibernateProxy";

  private static final ClassValue<Kind> KINDS =
      new ClassValue<>() {
        @Override
        protected Kind computeValue(Class<?> type) {
          return new Kind(
              classBehind(type),
              supertype(type, PROXY).map(it -> method(it, "getHibernateLazyInitializer")),
              supertype(type, "org.hibernate.collection.spi.PersistentCollection")
                  .map(it -> method(it, "wasInitialized"))
                  .or(
                      () ->
                          supertype(type, "org.eclipse.persistence.indirection.IndirectContainer")
                              .map(it -> method(it, "isInstantiated"))),
              supertype(type, "org.hibernate.engine.spi.PersistentAttributeInterceptable")
                  .map(Enhanced::of));
        }
      };

  private record Kind(
      Class<?> real,
      Optional<Method> initializer,
      Optional<Method> isLoaded,
      Optional<Enhanced> enhanced) {}

  /** Hibernate's ways into an entity whose bytecode it has enhanced, which is its own proxy. */
  private record Enhanced(Method interceptor, Method isLoaded, Method hasLoaded, Method load) {
    static Enhanced of(Class<?> marker) {
      Class<?> hibernate =
          requireNonNull(Class.forName(marker.getModule(), "org.hibernate.Hibernate"));
      return new Enhanced(
          method(marker, "$$_hibernate_getInterceptor"),
          method(hibernate, "isInitialized", Object.class),
          method(hibernate, "isPropertyInitialized", Object.class, String.class),
          method(hibernate, "initialize", Object.class));
    }
  }

  private Proxies() {}

  /** The application's class or interface that a class stands for, which is most often itself. */
  static Class<?> realClass(Class<?> type) {
    return KINDS.get(type).real();
  }

  /** The entity behind a proxy of Hibernate's, which this loads, or else the value itself. */
  static Object entityBehind(Object value) {
    Object entity = ask(value, "getImplementation");
    return entity == null ? value : entity;
  }

  static boolean isUnloadedEntity(Object value) {
    Enhanced enhanced = KINDS.get(value.getClass()).enhanced().orElse(null);
    return enhanced == null
        ? Boolean.TRUE.equals(ask(value, "isUninitialized"))
        : Boolean.FALSE.equals(call(enhanced.isLoaded(), null, value));
  }

  /** Loads an enhanced entity, whose fields are blank until then. */
  static void load(Object value) {
    KINDS.get(value.getClass()).enhanced().ifPresent(ways -> call(ways.load(), null, value));
  }

  static boolean isUnloadedCollection(Object value) {
    Optional<Method> isLoaded = KINDS.get(value.getClass()).isLoaded();
    return isLoaded.isPresent() && Boolean.FALSE.equals(call(isLoaded.get(), value));
  }

  /** For an entity whose bytecode was enhanced, and so loads properties with no proxy. */
  static boolean isUnloadedProperty(Object entity, String javaName) {
    Enhanced enhanced = KINDS.get(entity.getClass()).enhanced().orElse(null);
    return enhanced != null
        && Boolean.FALSE.equals(call(enhanced.hasLoaded(), null, entity, javaName));
  }

  /** The primary key of the entity behind a proxy. */
  static @Nullable Object keyOf(Object proxy) {
    Kind kind = KINDS.get(proxy.getClass());
    if (kind.initializer().isPresent()) {
      return ask(proxy, "getIdentifier");
    }
    Object interceptor = requireNonNull(call(kind.enhanced().orElseThrow().interceptor(), proxy));
    return call(method(interceptor.getClass(), "getIdentifier"), interceptor);
  }

  /** Whether this says that something could not be loaded, since its session is closed. */
  static boolean isOutOfSession(Throwable thrown) {
    Throwable link = thrown;
    for (int i = 0; i < Output.DEEPEST && link != null; i++, link = link.getCause()) {
      if (link.getClass().getName().equals("org.hibernate.LazyInitializationException")) {
        return true;
      }
    }
    return false;
  }

  private static Class<?> classBehind(Class<?> type) {
    Class<?> parent = type.getSuperclass();
    if (parent == null
        || (parent != Proxy.class && MARKERS.stream().noneMatch(type.getName()::contains))) {
      return type;
    } else if (parent != Proxy.class && parent != Object.class) {
      return classBehind(parent);
    }
    return Stream.of(type.getInterfaces())
        .filter(one -> PLUMBING.stream().noneMatch(one.getName()::startsWith))
        .findFirst()
        .orElse(Object.class);
  }

  private static @Nullable Object ask(Object value, String question) {
    Method initializer = KINDS.get(value.getClass()).initializer().orElse(null);
    return initializer == null
        ? null
        : call(method(initializer.getReturnType(), question), call(initializer, value));
  }

  private static Optional<Class<?>> supertype(Class<?> type, String name) {
    return type.getName().equals(name)
        ? Optional.of(type)
        : Stream.<Class<?>>concat(
                Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
            .flatMap(above -> supertype(above, name).stream())
            .findFirst();
  }

  private static Method method(Class<?> type, String name, Class<?>... parameters) {
    try {
      return type.getMethod(name, parameters);
    } catch (NoSuchMethodException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static @Nullable Object call(Method method, @Nullable Object on, Object... arguments) {
    try {
      return method.invoke(on, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
