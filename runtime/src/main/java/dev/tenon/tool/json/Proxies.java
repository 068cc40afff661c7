package dev.tenon.tool.json;

import dev.tenon.internal.Foreign;
import dev.tenon.internal.PerClass;
import java.lang.reflect.Proxy;
import java.util.List;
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

  /** An entity whose bytecode Hibernate has enhanced, which is its own proxy. */
  private static final String ENHANCED =
      "org.hibernate.engine.spi.PersistentAttributeInterceptable";

  private static final PerClass<Class<?>> BEHIND = new PerClass<>(Proxies::classBehind);

  private Proxies() {}

  /** The application's class or interface that a class stands for, which is most often itself. */
  static Class<?> realClass(Class<?> type) {
    return BEHIND.get(type);
  }

  /** The entity behind a proxy of Hibernate's, which this loads, or else the value itself. */
  static Object entityBehind(Object value) {
    Object entity = ask(value, "getImplementation");
    return entity == null ? value : entity;
  }

  static boolean isUnloadedEntity(Object value) {
    return Foreign.is(value, ENHANCED)
        ? !Foreign.<Boolean>get(hibernate(value), "isInitialized", value)
        : Boolean.TRUE.equals(ask(value, "isUninitialized"));
  }

  /** Loads an enhanced entity, whose fields are blank until then. */
  static void load(Object value) {
    if (Foreign.is(value, ENHANCED)) {
      Foreign.call(hibernate(value), "initialize", value);
    }
  }

  static boolean isUnloadedCollection(Object value) {
    if (Foreign.is(value, "org.hibernate.collection.spi.PersistentCollection")) {
      return !Foreign.<Boolean>get(value, "wasInitialized");
    }
    return Foreign.is(value, "org.eclipse.persistence.indirection.IndirectContainer")
        && !Foreign.<Boolean>get(value, "isInstantiated");
  }

  /** For an entity whose bytecode was enhanced, and so loads properties with no proxy. */
  static boolean isUnloadedProperty(Object entity, String javaName) {
    return Foreign.is(entity, ENHANCED)
        && !Foreign.<Boolean>get(hibernate(entity), "isPropertyInitialized", entity, javaName);
  }

  /** The primary key of the entity behind a proxy. */
  static @Nullable Object keyOf(Object proxy) {
    return Foreign.is(proxy, PROXY)
        ? ask(proxy, "getIdentifier")
        : Foreign.call(Foreign.get(proxy, "$$_hibernate_getInterceptor"), "getIdentifier");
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
    return Foreign.is(value, PROXY)
        ? Foreign.call(Foreign.get(value, "getHibernateLazyInitializer"), question)
        : null;
  }

  private static Class<?> hibernate(Object entity) {
    return Foreign.classBeside(entity, "org.hibernate.Hibernate");
  }
}
