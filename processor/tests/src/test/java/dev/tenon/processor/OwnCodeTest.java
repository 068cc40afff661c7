package dev.tenon.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.tool.Toolset;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whose exceptions a model may read. It is here for tools outside Tenon's own packages. */
class OwnCodeTest {
  private static final String TOOLS =
      """
      package com.acme.tools;
      import com.acme.ledger.Ledger;
      import com.other.Driver;
      import dev.tenon.annotations.*;
      import java.util.*;
      import java.util.concurrent.*;
      public class Desk extends org.base.Base {
        record Sum(String text) { Sum { if (Integer.parseInt(text) < 0) throw new IllegalArgumentException("own words"); } }
        @Tool("d") void add(Sum sum) {}
        @Tool("d") Object fail(String how) throws Exception {
          switch (how) {
            case "plain" -> throw new java.io.IOException("own words");
            case "otherPackage" -> Ledger.book();
            case "requireNonNull" -> Objects.requireNonNull(null, "own words");
            case "supplier" -> Optional.empty().orElseThrow(() -> new NoSuchElementException("own words"));
            case "constructorReference" -> Optional.empty().orElseThrow(Ledger.Closed::new);
            case "joined" -> CompletableFuture.runAsync(Ledger::book).join();
            case "library" -> Driver.connect();
            case "libraryGuard" -> Driver.check();
            case "libraryJoined" -> CompletableFuture.runAsync(Driver::check).get();
            case "jdk" -> Integer.parseInt("secret");
            default -> {
              try { Driver.connect(); } catch (Exception e) {
                throw switch (how) {
                  case "wrapped" -> new RuntimeException(e);
                  case "quoted" -> new IllegalStateException("own words: " + e.getMessage(), e);
                  case "printed" -> new IllegalStateException("own words (" + e + ")", e);
                  case "excerpt" -> new IllegalStateException("own words: " + e.getMessage().substring(4, 30).toUpperCase(Locale.ROOT), e);
                  default -> new IllegalStateException("own words", e);
                };
              }
            }
          }
          return null;
        }
        @Tool("d") CompletableFuture<String> later(boolean own) {
          return CompletableFuture.supplyAsync(() -> { if (own) Ledger.book(); else Driver.check(); return ""; });
        }
        public static class Lazy { public String getRows() { Driver.check(); return ""; } }
        @Tool("d") Lazy lazy() { return new Lazy(); }
        @Tool("d") Object loose() { return new Lazy(); }
      }
      """;

  @TempDir static Path folder;
  private static Toolset tools;

  @BeforeAll
  static void compile() throws Exception {
    tools =
        new Build(folder)
            .source("com.acme.tools.Desk", TOOLS)
            .source(
                "org.base.Base",
                """
                package org.base;
                public class Base {
                  @dev.tenon.annotations.Tool("d") public void inherited() { throw new IllegalStateException("own words"); }
                }""")
            .source(
                "com.acme.ledger.Ledger",
                """
                package com.acme.ledger;
                public class Ledger {
                  @SuppressWarnings("serial") public static class Closed extends RuntimeException { public Closed() { super("own words"); } }
                  public static void book() { throw new IllegalStateException("own words"); }
                }""")
            .source(
                "com.other.Driver",
                """
                package com.other;
                public class Driver {
                  public static void connect() throws Exception { throw new java.sql.SQLException("The secret table has no row for ann"); }
                  public static void check() { java.util.Objects.requireNonNull(null, "secret"); }
                }""")
            .succeed()
            .toolset("com.acme.tools.DeskToolset");
  }

  @ParameterizedTest
  @CsvSource({
    "plain, own words",
    "otherPackage, own words",
    "requireNonNull, own words",
    "supplier, own words",
    "constructorReference, own words",
    "joined, own words",
    "library, java.sql.SQLException (LOG)",
    "libraryGuard, java.lang.NullPointerException (LOG)",
    "libraryJoined, java.lang.NullPointerException (LOG)",
    "jdk, java.lang.NumberFormatException (LOG)",
    "wrapped, java.sql.SQLException (LOG)",
    "quoted, own words (java.sql.SQLException: LOG)",
    "printed, own words (java.sql.SQLException: LOG)",
    "excerpt, own words (java.sql.SQLException: LOG)",
    "explained, own words (java.sql.SQLException: LOG)"
  })
  void onlyTheApplicationsOwnWordsAreShown(String how, String shown) {
    assertThat(call("fail", "{\"how\":\"" + how + "\"}")).isEqualTo("fail failed: " + shown);
  }

  @Test
  void anInheritedToolsWordsAreItsOwn() {
    assertThat(call("inherited", "{}")).isEqualTo("inherited failed: own words");
  }

  @Test
  void theRuleHoldsForFuturesConstructorsAndGetters() {
    String hidden = "java.lang.NullPointerException (LOG)";

    assertThat(call("later", "{\"own\":true}")).isEqualTo("later failed: own words");
    assertThat(call("later", "{\"own\":false}")).isEqualTo("later failed: " + hidden);
    assertThat(call("add", "{\"sum\":{\"text\":\"-1\"}}")).endsWith("refused: own words");
    assertThat(call("add", "{\"sum\":{\"text\":\"x\"}}")).endsWith("NumberFormatException (LOG)");
    assertThat(call("lazy", "{}")).endsWith("cannot be written at rows: " + hidden);
    assertThat(call("loose", "{}")).endsWith("cannot be written: " + hidden);
  }

  private static String call(String tool, String arguments) {
    return tools.call(tool, arguments).text().replaceAll("see the log, reference \\w{8}", "LOG");
  }
}
