package dev.tenon.tool.json;

import com.fasterxml.jackson.core.Base64Variant;
import com.fasterxml.jackson.core.ObjectCodec;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.base.GeneratorBase;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.JsonWriteContext;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lets databind write on an {@link Output}, so that a result has one text, one path and one set of
 * limits. The names that a serializer makes up are held to the rules on secrets here.
 */
final class OutputGenerator extends GeneratorBase {
  private final Output out;

  /** The depths of the open objects that are maps. */
  private final BitSet maps = new BitSet();

  /** By depth, the last name that no class declares. Its value shows if it is a secret. */
  private final Map<Integer, Unchecked> unchecked = new HashMap<>();

  /** By depth, what Jackson tells a serializer of its place. One that masks values may ask. */
  private final Map<Integer, JsonWriteContext> contexts = new HashMap<>();

  private record Unchecked(String name, Output.Mark start, int valueAt) {}

  OutputGenerator(Output out, ObjectCodec codec) {
    super(0, codec, (IOContext) null);
    this.out = out;
  }

  @Override
  public void writeStartObject() {
    writeStartObject(null);
  }

  @Override
  public void writeStartObject(@Nullable Object value) {
    out.beginObject(this);
    joinObject(value);
    maps.set(out.depth(), value instanceof Map || value instanceof JsonNode);
  }

  /** Takes over the innermost object, which others may have opened. */
  void joinObject(@Nullable Object value) {
    maps.clear(out.depth());
    unchecked.remove(out.depth());
    enter(contextAt(out.depth() - 1).createChildObjectContext(value));
  }

  @Override
  public void writeEndObject() {
    checkLastProperty();
    out.endObject();
    _writeContext = contextAt(out.depth());
  }

  @Override
  public void writeStartArray() {
    out.beginArray(this);
    enter(contextAt(out.depth() - 1).createChildArrayContext());
  }

  @Override
  public void writeEndArray() {
    out.endArray();
    _writeContext = contextAt(out.depth());
  }

  @Override
  public void writeFieldName(SerializableString name) {
    checkLastProperty();
    name(name.getValue());
  }

  @Override
  public void writeFieldName(String name) {
    checkLastProperty();
    Output.Mark start = out.mark();
    name(name);
    unchecked.put(out.depth(), new Unchecked(name, start, out.mark().length()));
  }

  /** Takes back the property that has just ended, if it is hidden or a secret. */
  void checkLastProperty() {
    Unchecked last = unchecked.isEmpty() ? null : unchecked.remove(out.depth());
    if (last == null || last.valueAt() >= out.mark().length()) {
      return;
    }
    if (maps.get(out.depth())) {
      SecretKeys.check(out, last.name(), last.valueAt());
    } else if (out.secrecy().withholdsMadeUp(last.name(), out.charAt(last.valueAt()))) {
      out.rewind(last.start());
    }
  }

  @Override
  public void writeString(@Nullable String text) {
    out.write(text);
  }

  @Override
  public void writeString(char[] text, int offset, int length) {
    out.write(new String(text, offset, length));
  }

  @Override
  public void writeUTF8String(byte[] text, int offset, int length) {
    out.write(new String(text, offset, length, StandardCharsets.UTF_8));
  }

  @Override
  public void writeBinary(Base64Variant variant, byte[] data, int offset, int length) {
    out.write(variant.encode(Arrays.copyOfRange(data, offset, offset + length)));
  }

  @Override
  public void writeNumber(int number) {
    out.writeInteger(number);
  }

  @Override
  public void writeNumber(long number) {
    out.writeInteger(number);
  }

  @Override
  public void writeNumber(@Nullable BigInteger number) {
    out.write(number);
  }

  @Override
  public void writeNumber(double number) {
    out.write(number);
  }

  @Override
  public void writeNumber(float number) {
    out.write(number);
  }

  @Override
  public void writeNumber(@Nullable BigDecimal number) {
    out.write(number);
  }

  @Override
  public void writeNumber(@Nullable String number) {
    writeRawValue(String.valueOf(number));
  }

  @Override
  public void writeBoolean(boolean truth) {
    out.write(truth);
  }

  @Override
  public void writeNull() {
    out.write(null);
  }

  @Override
  public void writeRawValue(String json) {
    Codec.parse(json, out.depth());
    out.literal(json);
  }

  @Override
  public void writeRawValue(SerializableString json) {
    writeRawValue(json.getValue());
  }

  @Override
  public void writeRaw(String text) {
    throw new Output.Unwritable("a serializer writes raw text, which may not be JSON.");
  }

  @Override
  public void writeRaw(String text, int offset, int length) {
    writeRaw("");
  }

  @Override
  public void writeRaw(char[] text, int offset, int length) {
    writeRaw("");
  }

  @Override
  public void writeRaw(char c) {
    writeRaw("");
  }

  @Override
  public void writeRawUTF8String(byte[] text, int offset, int length) {
    writeRaw("");
  }

  @Override
  public void flush() {}

  @Override
  protected void _releaseBuffers() {}

  @Override
  protected void _verifyValueWrite(String kind) {}

  private void name(String name) {
    out.name(name);
    _writeContext = contextAt(out.depth());
    _writeContext.writeValue(); // Or it would still wait for the value of the last name.
    try {
      _writeContext.writeFieldName(name);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void enter(JsonWriteContext context) {
    contexts.put(out.depth(), context);
    _writeContext = context;
  }

  private JsonWriteContext contextAt(int depth) {
    return contexts.computeIfAbsent(depth, unused -> JsonWriteContext.createRootContext(null));
  }
}
