package dev.tenon.processor.source;

import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Reads the {@link Effects} of a class file's constructors and methods. */
final class CompiledBodies extends ClassVisitor {
  private final Map<String, Effects> byKey = new HashMap<>();
  private final ClassReader file;

  private CompiledBodies(ClassReader file) {
    super(Opcodes.ASM9);
    this.file = file;
  }

  static Map<String, Effects> read(byte[] bytes) {
    CompiledBodies bodies = new CompiledBodies(ClassFile.reader(bytes));
    bodies.file.accept(bodies, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return bodies.byKey;
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    String key = Effects.key(name, Type.getArgumentCount(descriptor));
    return new Body(byKey.computeIfAbsent(key, first -> new Effects()));
  }

  private final class Body extends MethodVisitor {
    private final Effects effects;
    private boolean isAfterNull;

    Body(Effects effects) {
      super(Opcodes.ASM9);
      this.effects = effects;
    }

    @Override
    public void visitInsn(int opcode) {
      isAfterNull = opcode == Opcodes.ACONST_NULL;
    }

    @Override
    public void visitVarInsn(int opcode, int variable) {
      isAfterNull = false;
    }

    @Override
    public void visitLabel(Label label) {
      isAfterNull = false;
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      if (opcode == Opcodes.PUTFIELD && !isAfterNull && isOwn(owner)) {
        effects.fields().add(name);
      }
      isAfterNull = false;
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      boolean isSuper = name.equals(Effects.CONSTRUCTOR) && owner.equals(file.getSuperName());
      if (isOwn(owner)) {
        effects
            .calls()
            .add(Effects.key(isSuper ? Effects.SUPER : name, Type.getArgumentCount(descriptor)));
      } else {
        effects.otherCalls().add(name);
      }
      isAfterNull = false;
    }

    private boolean isOwn(String owner) {
      return owner.equals(file.getClassName()) || owner.equals(file.getSuperName());
    }
  }
}
