// Each "says" gives words that the compiler must print about the declaration under it.
package mistakes

import com.fasterxml.jackson.annotation.JsonIgnore
import dev.tenon.annotations.*
import kotlinx.coroutines.flow.Flow

@JvmInline value class Id(val value: Long)

@JvmInline value class Checked private constructor(val text: String)

data class Login(val name: String, @JsonIgnore val origin: String)

enum class Mode {
  default,
  other,
}

abstract class Animal(val name: String)

class Outer {
  inner class Inner(val name: String)
}

class Mistakes {
  // says Mistakes.hidden cannot be used: it is private or protected. Make it internal or public
  @Tool("d") private fun hidden(id: Id) = id

  // says Mistakes.shout cannot be used: it has a receiver
  @Tool("d") fun String.shout() = uppercase()

  // says Flow<String> has no JSON form. Make the function suspend, and return take(n).toList()
  @Tool("d") fun stream(): Flow<String> = TODO()

  // says Result<String> has no JSON form. Return its getOrThrow()
  @Tool("d") fun attempt(): Result<String> = TODO()

  // says UInt has no JSON form. Use Int or Long
  @Tool("d") fun unsigned(count: UInt) {}

  // says IntRange has no JSON form. Use a data class
  @Tool("d") fun range(): IntRange = TODO()

  // says Checked cannot be made from JSON: its constructor is private
  @Tool("d") fun checked(text: Checked) {}

  // says Login.origin cannot be used: the model does not give it, and it cannot be null
  @Tool("d") fun login(login: Login) {}

  // says Mode.default cannot be used: kapt leaves out
  @Tool("d") fun mode(mode: Mode) {}

  // says Animal cannot be made from JSON: it is abstract. Make it sealed
  @Tool("d") fun animal(animal: Animal) {}

  // says Inner cannot be made from JSON: it is an inner class. Remove "inner"
  @Tool("d") fun inner(inner: Outer.Inner) {}

  // says kapt hides the KDoc of Mistakes.described
  /** Is not seen. */
  @Tool fun described(id: Id) = id
}

// says Agent.ask cannot be used: Tenon implements it in Java
interface Agent {
  @Prompt("Ask {question}") suspend fun ask(question: String): String
}
