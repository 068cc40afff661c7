package dev.tenon.processor.source;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.kotlin.Declaration;
import dev.tenon.processor.kotlin.KotlinClass;
import dev.tenon.processor.kotlin.KotlinClasses;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** The code that is being compiled, and its class path, as one round shows them. */
public final class Program {
  static final String GENERATED = "dev.tenon.tool.spi.Generated";

  /** The compiler's own utilities, which know no Kotlin declaration. */
  public final Elements elements;

  /** The compiler's operations on types. */
  public final Types types;

  /** The frameworks whose annotations count. */
  public final Peers peers;

  /** Its Kotlin classes, as they were declared. */
  public final KotlinClasses kotlin;

  /** What was kept of compiled classes. */
  public final KeptDocs keptDocs;

  /** What its constructors and methods do. */
  public final Bodies bodies;

  private final ClassFiles classFiles;
  private final Set<String> sources;
  private final Set<String> waitingForLombok;
  private final Map<TypeElement, Map<String, Mark>> metadata = new HashMap<>();
  private final Map<String, Optional<TypeElement>> annotationTypes = new HashMap<>();
  private final Map<TypeElement, Set<String>> methodAnnotations = new HashMap<>();
  private final Map<TypeElement, Boolean> commented = new HashMap<>();
  private final Map<Element, Javadoc> javadocs = new HashMap<>();

  /**
   * Starts a round.
   *
   * @param sources the top-level types that came as source, in this round or before
   * @param waitingForLombok those of them that Lombok may not have finished with
   */
  public Program(
      ProcessingEnvironment environment,
      Peers peers,
      Set<String> sources,
      Set<String> waitingForLombok) {
    this.elements = environment.getElementUtils();
    this.types = environment.getTypeUtils();
    this.peers = peers;
    this.kotlin = new KotlinClasses(elements, types);
    this.classFiles = new ClassFiles(environment);
    this.keptDocs = new KeptDocs(environment);
    this.bodies = new Bodies(environment, classFiles);

    this.sources = sources;
    this.waitingForLombok = waitingForLombok;
  }

  /** Whether code beside the given class can name another. */
  public boolean isReadable(String qualifiedName, TypeElement from) {
    return isInNamedModule(from)
        ? elements.getTypeElement(elements.getModuleOf(from), qualifiedName) != null
        : has(qualifiedName);
  }

  /** Whether a class is in a module that has a descriptor. */
  public boolean isInNamedModule(TypeElement type) {
    ModuleElement module = elements.getModuleOf(type);
    return module != null && !module.isUnnamed();
  }

  /** Whether there is a class of this name. */
  public boolean has(String qualifiedName) {
    return elements.getTypeElement(qualifiedName) != null;
  }

  /** Whether a class or one of its methods has an annotation of Tenon's, or is a peer's tool. */
  public boolean usesTenon(TypeElement type) {
    List<ExecutableElement> methods = methods(type);
    return methods.stream().anyMatch(this::isTool)
        || Stream.concat(Stream.of(type), methods.stream())
            .flatMap(element -> element.getAnnotationMirrors().stream())
            .anyMatch(mirror -> Marks.nameOf(mirror).startsWith(Marks.TENON));
  }

  /** The name of a class that is generated for this one: {@code A_BToolset} for {@code A.B}. */
  public static ClassName generatedName(TypeElement type, String suffix) {
    ClassName name = ClassName.get(type);
    return ClassName.get(name.packageName(), String.join("_", name.simpleNames()) + suffix);
  }

  /** The class that has the element, or the element if it is a class. */
  public static TypeElement ownerOf(Element element) {
    Element owner = element;
    while (!owner.getKind().isClass() && !owner.getKind().isInterface()) {
      owner = enclosing(owner);
    }
    return (TypeElement) owner;
  }

  static Element enclosing(Element element) {
    return requireNonNull(element.getEnclosingElement());
  }

  /** Whether a class is the JDK's, going by its package. */
  public static boolean isPlatform(TypeElement type) {
    String name = type.getQualifiedName().toString();
    return Stream.of("java.", "javax.", "jdk.", "sun.", "com.sun.", "org.w3c.", "org.xml.")
        .anyMatch(name::startsWith);
  }

  /** Whether the member needs no instance. */
  public static boolean isStatic(Element member) {
    return member.getModifiers().contains(Modifier.STATIC);
  }

  /** Whether a method of the class or of a supertype has one of Tenon's annotations. */
  public boolean hasInHierarchy(TypeElement type, String annotation) {
    return methodAnnotations(type).contains(Marks.TENON + annotation);
  }

  /** Whether the method has Tenon's {@code @Tool}, or that of a peer that counts. */
  public boolean isTool(ExecutableElement method) {
    return Marks.isOn(method, "Tool") || peers.of(method).isPresent();
  }

  /** Whether a method of the class or of a supertype may be a tool. */
  public boolean mayHaveTools(TypeElement type) {
    return hasInHierarchy(type, "Tool")
        || peers.enabled().stream()
            .anyMatch(peer -> methodAnnotations(type).contains(peer.toolAnnotation()));
  }

  /** The annotation's own declaration, if it is on the class path. */
  public Optional<TypeElement> annotationType(String name) {
    return annotationTypes.computeIfAbsent(
        name, unused -> Optional.ofNullable(elements.getTypeElement(name)));
  }

  /** Whether the element is being compiled. */
  public boolean isSource(Element element) {
    return sources.contains(topLevelName(element));
  }

  /** The site, pointing at the element if the compiler can show that. */
  public Site point(Site site, Element element) {
    // After the first round, ecj may not know which method a parameter belongs to.
    return element.getEnclosingElement() != null && isSource(element)
        ? site.at(Declaration.nearestReal(element))
        : site;
  }

  /** The name of the element's package. */
  public String packageOf(Element element) {
    return elements.getPackageOf(Declaration.nearestReal(element)).getQualifiedName().toString();
  }

  /** Whether code in that package may use the member, or name the type. */
  public boolean isVisible(Element element, String from) {
    Set<Modifier> modifiers = element.getModifiers();
    boolean itself =
        modifiers.contains(Modifier.PUBLIC)
            || (!modifiers.contains(Modifier.PRIVATE) && packageOf(element).equals(from));
    boolean isNestedType =
        element instanceof TypeElement type && type.getNestingKind() != NestingKind.TOP_LEVEL;
    return itself && (!isNestedType || isVisible(enclosing(element), from));
  }

  /** The methods, in any order. Unlike {@link #members}, this reads no class file. */
  public List<ExecutableElement> methods(TypeElement type) {
    return ElementFilter.methodsIn(
        kotlin.of(type).isPresent() ? members(type) : type.getEnclosedElements());
  }

  /** The members in the order they were declared, which some compilers lose for a class file. */
  public List<? extends Element> members(TypeElement type) {
    Optional<KotlinClass> own = kotlin.of(type);
    if (own.isPresent()) {
      return own.get().members();
    }
    List<? extends Element> members = type.getEnclosedElements();
    return classFile(type).<List<? extends Element>>map(file -> file.sort(members)).orElse(members);
  }

  /**
   * Where {@code permits} is left out, ecj sorts by name what javac gives in the order declared.
   */
  public List<TypeMirror> permittedSubclasses(TypeElement type) {
    Optional<KotlinClass> own = kotlin.of(type);
    if (own.isPresent()) {
      return new ArrayList<>(own.get().sealedSubclasses());
    }
    List<TypeMirror> permitted = new ArrayList<>(type.getPermittedSubclasses());
    List<String> names = permitted.stream().map(one -> TypeName.get(one).toString()).toList();
    if (isSource(type) && names.equals(names.stream().sorted().toList())) {
      permitted.sort(
          Comparator.comparing(
              one ->
                  types.asElement(one) instanceof TypeElement nested
                          && nested.getNestingKind().isNested()
                      ? enclosing(nested).getEnclosedElements().indexOf(nested)
                      : -1));
    }
    return permitted;
  }

  Optional<ClassFile> classFile(Element element) {
    TypeElement owner = ownerOf(element);
    boolean needless =
        isSource(owner) || (isPlatform(owner) && owner.getKind() != ElementKind.ENUM);
    return needless ? Optional.empty() : classFiles.find(owner);
  }

  /** Whether annotations on the types of this class's members may be lost. */
  public boolean hidesTypeAnnotations(TypeElement type) {
    return Runtime.version().feature() < 22
        && !isSource(type)
        && !isPlatform(type)
        && classFiles.isLost(type);
  }

  /** Gives up until the next round if Lombok has yet to add this type's members. */
  public void awaitLombok(TypeElement type) {
    if (waitingForLombok.contains(topLevelName(type)) && Lombok.isUsedIn(type)) {
      throw new MissingType("What Lombok adds to " + type.getSimpleName());
    }
  }

  /** What the toolset of a compiled class keeps about one of its methods. */
  public Optional<Mark> keptSource(ExecutableElement method) {
    if (isSource(method)) {
      return Optional.empty();
    }
    return Optional.ofNullable(
        metadata.computeIfAbsent(ownerOf(method), this::keptSources).get(erasedSignature(method)));
  }

  /** A method's name and the erased types of its parameters. */
  public String erasedSignature(ExecutableElement method) {
    return method.getParameters().stream()
        .map(parameter -> TypeName.get(types.erasure(parameter.asType())).toString())
        .collect(joining(",", method.getSimpleName() + "(", ")"));
  }

  /** Whether a class file gave the method's parameters the names arg0, arg1 and so on. */
  public boolean lostNames(ExecutableElement method) {
    List<? extends VariableElement> parameters = method.getParameters();
    return !(method instanceof Declaration)
        && !hasComments(method)
        && IntStream.range(0, parameters.size())
            .allMatch(i -> parameters.get(i).getSimpleName().contentEquals("arg" + i));
  }

  /** The element's comment, from source or as it was kept. */
  public Javadoc javadoc(Element element) {
    return javadocs.computeIfAbsent(
        element,
        one -> {
          String comment = kotlin.docComment(one).orElse(null);
          return comment != null || hasComments(one)
              ? Javadoc.parse(comment)
              : Declaration.real(one).map(keptDocs::javadoc).orElse(Javadoc.NONE);
        });
  }

  /** Whether the compiler has read the element from text, and so shows all that was written. */
  private boolean hasComments(Element element) {
    return isSource(element)
        && commented.computeIfAbsent(
            topLevel(element), type -> !keptDocs.isHandedOverCompiled(type));
  }

  /** This is asked of every class in a compilation, so each is looked at once. */
  private Set<String> methodAnnotations(TypeElement type) {
    Set<String> known = isPlatform(type) ? Set.of() : methodAnnotations.get(type);
    if (known != null) {
      return known;
    }
    Set<String> found = new HashSet<>();
    if (Marks.isOn(type, "Tool")) {
      found.add(Marks.TENON + "Tool");
    }
    for (ExecutableElement method : methods(type)) {
      method.getAnnotationMirrors().forEach(mirror -> found.add(Marks.nameOf(mirror)));
    }
    List<TypeMirror> above = new ArrayList<>(type.getInterfaces());
    above.add(type.getSuperclass());
    for (TypeMirror supertype : above) {
      if (supertype.getKind() == TypeKind.ERROR) {
        throw new MissingType(supertype.toString());
      } else if (types.asElement(supertype) instanceof TypeElement element) {
        found.addAll(methodAnnotations(element));
      }
    }
    methodAnnotations.put(type, found);
    return found;
  }

  private Map<String, Mark> keptSources(TypeElement type) {
    Map<String, Mark> byMethod = new HashMap<>();
    Stream.of("Toolset", "Agent")
        .map(suffix -> elements.getTypeElement(generatedName(type, suffix).canonicalName()))
        .filter(Objects::nonNull)
        .flatMap(generated -> Marks.on(generated).named(GENERATED).stream())
        .flatMap(generated -> generated.marks("value").stream())
        .forEach(source -> byMethod.put(source.text("method", ""), source));
    return byMethod;
  }

  private static String topLevelName(Element element) {
    return topLevel(element).getQualifiedName().toString();
  }

  private static TypeElement topLevel(Element element) {
    TypeElement type = ownerOf(element);
    while (type.getNestingKind() != NestingKind.TOP_LEVEL) {
      type = ownerOf(enclosing(type));
    }
    return type;
  }
}
