package dev.tenon.agent.rewoo.expression;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.List;

/** What a function is given. */
record Call(List<Value> operands, Budget budget) {
  Value value(int index) {
    return operands.get(index);
  }

  JsonNode json(int index) {
    return value(index).json();
  }

  /** An operand that will be read through. */
  String text(int index) {
    budget.read(value(index).text().length());
    return value(index).text();
  }

  /** An operand that will be copied into the result. */
  String copy(int index) {
    return budget.display(json(index));
  }

  BigDecimal number(int index) {
    return json(index).isTextual() ? Numbers.read(text(index)) : value(index).number();
  }

  /** An operand that must be a whole number from 0 to the most. */
  int count(int index, int most, String otherwise) {
    if (!Numbers.isIndex(number(index), most + 1)) {
      throw new Failure(otherwise);
    }
    return number(index).intValue();
  }
}
