package dev.tenon.agent.rewoo.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.agent.rewoo.expression.Node.Form;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one expression by recursive descent, with CEL's grammar and precedence. */
final class Parser {
  static final int MAX_LENGTH = 2_000;
  static final int MAX_DEPTH = 50;
  static final String WORD = "[\\p{L}_][\\p{L}\\p{N}_]*+";
  static final List<String> LOOPS =
      List.of("filter", "map", "exists", "all", "sum", "minBy", "maxBy", "sortBy");

  private static final String STRING = "'(?:[^'\\\\]|\\\\.)*+'|\"(?:[^\"\\\\]|\\\\.)*+\"";

  /** Any other character is a token by itself, so that every text can be split. */
  static final Pattern TOKEN =
      Pattern.compile(
          String.join(
              "|", "#?" + WORD, Numbers.UNSIGNED, STRING, "[<>=!]=|&&|\\|\\||#\\{|\\\\.|\\S"),
          Pattern.DOTALL);

  private static final Pattern NAME =
      Pattern.compile(WORD + "|#" + Template.STEP + "|#" + Template.ITEM);
  private static final Pattern ESCAPE = Pattern.compile("\\\\(u\\p{XDigit}{4}|[nrt\\\\'\"])");
  private static final Set<String> CONSTANTS = Set.of("true", "false", "null");
  private static final List<Set<String>> LOOSEST_FIRST =
      List.of(
          Set.of("||"),
          Set.of("&&"),
          Set.of("==", "!=", "<", "<=", ">", ">=", "in"),
          Set.of("+", "-"),
          Set.of("*", "/", "%"));

  private final String source;
  private final List<MatchResult> tokens;
  private int next;
  private int nesting;

  private Parser(String source) {
    this.source = source;
    this.tokens = TOKEN.matcher(source).results().toList();
  }

  static Node parse(String source) {
    if (source.length() > MAX_LENGTH) {
      throw new Failure("it is longer than " + MAX_LENGTH + " characters.");
    }
    Parser parser = new Parser(source);
    Node node = parser.expression();
    if (!parser.peek().isEmpty()) {
      throw parser.expected("an operator (such as ==, &&, || or ? :) or the end");
    }
    return node;
  }

  private Node expression() {
    int from = next;
    Node test = binary(0);
    if (!accept("?")) {
      return test;
    }
    Node then = nested(this::expression);
    expect(":");
    return node(from, Form.CHOICE, "?", List.of(test, then, nested(this::expression)));
  }

  private Node binary(int level) {
    if (level == LOOSEST_FIRST.size()) {
      return unary();
    }
    int from = next;
    Node left = binary(level + 1);
    while (LOOSEST_FIRST.get(level).contains(peek())) {
      String operator = take();
      List<Node> both = List.of(left, binary(level + 1));
      left =
          switch (operator) {
            case "||" -> node(from, Form.OR, operator, both);
            case "&&" -> node(from, Form.AND, operator, both);
            case "in" -> node(from, Form.IN, operator, both);
            case "==" -> node(from, Form.EQUALS, operator, both);
            case "!=" -> node(from, Form.CALL, "!", List.of(node(from, Form.EQUALS, "==", both)));
            default -> node(from, Form.CALL, operator, both);
          };
    }
    return left;
  }

  private Node unary() {
    int from = next;
    if (!peek().equals("!") && !peek().equals("-")) {
      return path();
    }
    String operator = take();
    Node operand = nested(this::unary);
    return operator.equals("-") && operand.value().isNumber()
        ? literal(from, Numbers.node(operand.value().decimalValue().negate()))
        : node(from, Form.CALL, operator, List.of(operand));
  }

  private Node path() {
    int from = next;
    Node whole = primary();
    while (true) {
      if (accept("[")) {
        Node key = nested(this::expression);
        expect("]");
        whole = node(from, Form.INDEX, "", List.of(whole, key));
      } else if (accept(".")) {
        String name = name("a property's name");
        Node key = literal(next - 1, TextNode.valueOf(name));
        whole =
            accept("(")
                ? call(from, name, List.of(whole))
                : node(from, Form.SELECT, "", List.of(whole, key));
      } else {
        return whole;
      }
    }
  }

  private Node primary() {
    int from = next;
    String token = peek();
    if (accept("(")) {
      Node inner = nested(this::expression);
      expect(")");
      return inner;
    } else if (accept("[")) {
      return node(from, Form.ARRAY, "", until("]", () -> List.of(expression())));
    } else if (accept("{")) {
      Set<String> keys = new HashSet<>();
      return node(from, Form.OBJECT, "", until("}", () -> entry(keys)));
    } else if (CONSTANTS.contains(token)) {
      return literal(from, Json.parse(take()));
    } else if (token.matches(Numbers.UNSIGNED)) {
      return literal(from, Numbers.node(Numbers.read(take())));
    } else if (token.matches("(?s)['\"].+")) {
      return literal(from, TextNode.valueOf(unquote(take())));
    }
    String name = name("a value");
    return accept("(") ? call(from, name, List.of()) : variable(name, name);
  }

  /** {@code a.f(b)} and {@code f(a, b)} are the same call. */
  private Node call(int from, String name, List<Node> receiver) {
    List<Node> operands = new ArrayList<>(receiver);
    operands.addAll(until(")", () -> List.of(expression())));
    if (!LOOPS.contains(name)) {
      return node(from, Form.CALL, name, operands);
    }
    if (name.equals("sum") && operands.size() == 1) {
      Node item = variable("", "an item of " + operands.get(0));
      operands.addAll(List.of(item, item));
    }
    if (operands.size() != 3 || operands.get(1).form() != Form.NAME) {
      throw new Failure(
          "write list.%s(x, ...), where x names each item and ... is an expression of x."
              .formatted(name));
    }
    return node(from, Form.LOOP, name, operands);
  }

  private List<Node> entry(Set<String> keys) {
    if (!peek().matches("(?s)['\"].+") || !keys.add(unquote(peek()))) {
      throw expected("a new key in quotes");
    }
    Node key = primary();
    expect(":");
    return List.of(key, expression());
  }

  private List<Node> until(String end, Supplier<List<Node>> element) {
    List<Node> nodes = new ArrayList<>();
    while (!accept(end)) {
      nodes.addAll(nested(element));
      if (!peek().equals(end) && !accept(",")) {
        throw expected("a comma or " + end);
      }
    }
    return nodes;
  }

  private <T> T nested(Supplier<T> rule) {
    limitDepth(++nesting);
    T read = rule.get();
    nesting--;
    return read;
  }

  private Node node(int from, Form form, String name, List<Node> operands) {
    Node node = new Node(form, name, MissingNode.getInstance(), operands, since(from));
    limitDepth(node.depth());
    return node;
  }

  private Node literal(int from, JsonNode value) {
    return new Node(Form.LITERAL, "", value, List.of(), since(from));
  }

  private static Node variable(String name, String source) {
    return new Node(Form.NAME, name, MissingNode.getInstance(), List.of(), source);
  }

  private static void limitDepth(int depth) {
    if (depth > MAX_DEPTH) {
      throw new Failure("it is more than " + MAX_DEPTH + " operations deep.");
    }
  }

  /** A backslash that begins no escape stands for itself. */
  private static String unquote(String token) {
    return ESCAPE
        .matcher(token.substring(1, token.length() - 1))
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    escape.group(1).startsWith("u")
                        ? Character.toString(Integer.parseInt(escape.group().substring(2), 16))
                        : escape.group().translateEscapes()));
  }

  private String name(String what) {
    if (!NAME.matcher(peek()).matches()) {
      throw expected(what);
    }
    return take().replace("#", "");
  }

  private String since(int from) {
    return source.substring(tokens.get(from).start(), tokens.get(next - 1).end());
  }

  private String peek() {
    return next < tokens.size() ? tokens.get(next).group() : "";
  }

  private String take() {
    return tokens.get(next++).group();
  }

  private boolean accept(String token) {
    boolean found = peek().equals(token);
    next += found ? 1 : 0;
    return found;
  }

  private void expect(String token) {
    if (!accept(token)) {
      throw expected(token);
    }
  }

  private Failure expected(String what) {
    String found =
        peek().isEmpty()
            ? "the end"
            : Texts.shorten(source.substring(tokens.get(next).start()), 20);
    return new Failure("expected " + what + ", but found " + found + ".");
  }
}
