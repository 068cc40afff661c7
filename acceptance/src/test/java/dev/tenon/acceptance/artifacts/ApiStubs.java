package dev.tenon.acceptance.artifacts;

import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import dev.tenon.acceptance.Artifact;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Cuts a jar down to its API, with no code, so that it is small enough to be kept in Git. */
final class ApiStubs {
  private static final int VISIBLE = ACC_PUBLIC | ACC_PROTECTED;

  private final Map<String, ClassReader> classes = new HashMap<>();
  private final Set<String> kept = new TreeSet<>();

  private ApiStubs() {}

  static void write(Path jar, Path stubs) throws IOException {
    ApiStubs api = new ApiStubs();
    api.read(jar);
    api.classes.forEach(
        (name, type) -> {
          if ((type.getAccess() & VISIBLE) != 0 && Artifact.isApi(packageOf(name))) {
            api.keepWithSupertypes(name);
          }
        });
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(stubs))) {
      for (String name : api.kept) {
        ZipEntry entry = new ZipEntry(name + ".class");
        entry.setTimeLocal(LocalDateTime.of(2026, 1, 1, 0, 0));
        out.putNextEntry(entry);
        out.write(stubOf(api.classes.get(name)));
      }
    }
  }

  private static String packageOf(String className) {
    return className.replace('/', '.').replaceFirst("\\.?[^.]*$", "");
  }

  private void read(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry :
          zip.stream().filter(found -> found.getName().endsWith(".class")).toList()) {
        ClassReader type = new ClassReader(zip.getInputStream(entry));
        classes.put(type.getClassName(), type);
      }
    }
  }

  /** A supertype that is hidden still gives its public members to the API. */
  private void keepWithSupertypes(String name) {
    ClassReader type = classes.get(name);
    if (type != null && kept.add(name)) {
      keepWithSupertypes(type.getSuperName());
      List.of(type.getInterfaces()).forEach(this::keepWithSupertypes);
    }
  }

  private static byte[] stubOf(ClassReader type) {
    ClassWriter stub = new ClassWriter(0);
    type.accept(
        new ClassVisitor(Opcodes.ASM9, stub) {
          @Override
          public void visit(
              int version,
              int access,
              String name,
              String signature,
              String parent,
              String[] interfaces) {
            // japicmp would pass over a hidden supertype, and so over what is inherited from it.
            super.visit(version, access | ACC_PUBLIC, name, signature, parent, interfaces);
          }

          @Override
          public FieldVisitor visitField(
              int access, String name, String descriptor, String signature, Object value) {
            return (access & VISIBLE) == 0
                ? null
                : super.visitField(access, name, descriptor, signature, value);
          }

          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            // A hidden constructor is kept, since it shows that the class cannot be extended.
            return (access & VISIBLE) == 0 && !name.equals("<init>")
                ? null
                : super.visitMethod(access, name, descriptor, signature, thrown);
          }
        },
        ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
    return stub.toByteArray();
  }
}
