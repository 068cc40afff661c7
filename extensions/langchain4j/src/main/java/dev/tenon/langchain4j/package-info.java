/** Tenon's tools in LangChain4j, and LangChain4j's models in Tenon. */
@NullMarked
package dev.tenon.langchain4j;

import org.jspecify.annotations.NullMarked;
