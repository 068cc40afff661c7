package dev.tenon.tool.json;

import com.fasterxml.jackson.core.Base64Variant;
import com.fasterxml.jackson.core.ObjectCodec;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.base.GeneratorBase;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.databind.JsonNode;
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

  private record Unchecked(String name, Output.Mark start, int valueAt) {}

  OutputGenerator(Output out, ObjectCodec codec) {
    super(0, codec, (IOContext) null);
    this.out = out;
  }

  @Override
  public void writeStartObject() {
    out.beginObject(this);
    joinObject();
  }

  @Override
  public void writeStartObject(@Nullable Object value) {
    writeStartObject();
    maps.set(out.depth(), value instanceof Map || value instanceof JsonNode);
  }

  /** Takes over the innermost object, which others may have opened. */
  void joinObject() {
    maps.clear(out.depth());
    unchecked.remove(out.depth());
  }

  @Override
  public void writeEndObject() {
    checkLastProperty();
    out.endObject();
  }

  @Override
  public void writeStartArray() {
    out.beginArray(this);
  }

  @Override
  public void writeEndArray() {
    out.endArray();
  }

  @Override
  public void writeFieldName(SerializableString name) {
    checkLastProperty();
    out.name(name.getValue());
  }

  @Override
  public void writeFieldName(String name) {
    checkLastProperty();
    Output.Mark start = out.mark();
    out.name(name);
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
    out.literal(String.valueOf(number));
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
    out.literal(json);
  }

  @Override
  public void writeRawValue(SerializableString json) {
    out.literal(json.getValue());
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
}
