package shop

import com.fasterxml.jackson.annotation.*
import dev.tenon.annotations.Param
import jakarta.validation.constraints.*

@JvmInline
value class UserId(val value: Long) {
  init {
    require(value > 0) { "An id is positive" }
  }
}

@JvmInline value class Email(@Size(min = 3) private val text: String)

@JvmInline value class Note(val text: String?)

@JvmInline value class Contact(val email: Email)

@JvmInline value class Tagged<T>(val items: List<T>)

@JvmInline
value class Cents(val amount: Int) {
  @JsonValue fun text() = "${amount}c"

  companion object {
    @JsonCreator @JvmStatic fun parse(text: String) = Cents(text.removeSuffix("c").toInt())
  }
}

/**
 * Someone whom [Desk] serves.
 *
 * @property name as in a `<b>` tag
 */
data class Person(
  val name: String,
  /** How to address them. */
  val title: String? = "Dr",
  val age: Int = 40,
  val greeting: String = "Dear $name",
  val nickname: String?,
)

data class Account(
  @JsonProperty("user_id") val id: UserId,
  val email: Email? = null,
  val backup: UserId? = UserId(9),
  val note: Note = Note("none"),
  val contact: Contact = Contact(Email("a@b")),
  val friends: Map<UserId, List<Email>> = emptyMap(),
  @JsonIgnore val pin: String = "0000",
) {
  val next: UserId
    get() = UserId(id.value + 1)
}

data class Flags(val isOpen: Boolean, val isLate: Boolean? = null, val island: String = "Skye") {
  fun isQuiet() = !isOpen
}

data class Marked(
  @JsonProperty("full_name") @JsonAlias("fn") @Size(max = 4) val name: String,
  @Param("in pieces") val counts: List<@Min(1) Int> = listOf(1),
  @get:JsonProperty("zip") val postcode: String = "N1",
  @field:JsonIgnore val private: String = "hush",
  val default: Boolean = false,
)

class Settings(name: String) {
  val name = name.trim()
  var retries = 3
  var label: String? = "first"
  var owner = UserId(1)
  var version = 1
    private set

  val founder = UserId(2)
  lateinit var region: String
  @JvmField var marks: List<Int?> = emptyList()
  val length by lazy { this.name.length }
}

class Range private constructor(val from: Int, val to: Int) {
  companion object {
    @JsonCreator @JvmStatic fun of(from: Int, to: Int = from + 1) = Range(from, to)
  }
}

data class Page<out T>(val items: List<T>, val first: T? = items.firstOrNull())

@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
sealed interface Payment {
  data object Cash : Payment

  object Barter : Payment {
    val goods = "eggs"
  }

  data class Card(val last4: String, val holder: UserId = UserId(1)) : Payment
}

sealed class Shape(val sides: Int) {
  data object Dot : Shape(0)

  sealed class Polygon(sides: Int) : Shape(sides)
}

class Square(val side: Int = 1) : Shape.Polygon(4)

enum class Fit(@get:JsonValue val code: String) {
  SMALL("s"),
  LARGE("l"),
}

sealed interface Named {
  val id: UserId

  data class Pet(override val id: UserId, val owner: String? = null) : Named
}

class Entity {
  var id: UserId? = null
    protected set

  @get:JsonAnyGetter val rest = mutableMapOf<String, Any?>()

  @JsonAnySetter
  internal fun put(key: String, value: Any?) {
    rest[key] = value
  }
}

/** Neither default would pass its constraint. */
data class Form(@field:NotBlank val city: String = "", @field:NotNull val zip: String? = null)

open class Ticket(val id: UserId, val isNew: Boolean = true, val xCoordinate: Int = 2)

class Complaint(val isUrgent: Boolean, val by: UserId, @JsonIgnore val isRude: Boolean) :
  Ticket(UserId(1))

data class Wide(
  val a0: Int = 0, val a1: Int = 1, val a2: Int = 2, val a3: Int = 3, val a4: Int = 4,
  val a5: Int = 5, val a6: Int = 6, val a7: Int = 7, val a8: Int = 8, val a9: Int = 9,
  val b0: Int = 0, val b1: Int = 1, val b2: Int = 2, val b3: Int = 3, val b4: Int = 4,
  val b5: Int = 5, val b6: Int = 6, val b7: Int = 7, val b8: Int = 8, val b9: Int = 9,
  val c0: Int = 0, val c1: Int = 1, val c2: Int = 2, val c3: Int = 3, val c4: Int = 4,
  val c5: Int = 5, val c6: Int = 6, val c7: Int = 7, val c8: Int = 8, val c9: Int = 9,
  val d0: Int = 0, val d1: Int = 1, val d2: Int = 2, val d3: Int = 3,
)
