package shop

import dev.tenon.annotations.*
import dev.tenon.tool.ToolContext
import java.util.concurrent.CompletableFuture
import java.util.concurrent.CountDownLatch
import kotlin.time.Duration
import kotlin.time.toJavaDuration
import kotlin.time.toKotlinDuration
import kotlinx.coroutines.*
import library.*

/** Each gives back what it is given, to be compared with Jackson. */
@Tool("Echoes.")
class Echo {
  var calls = 0

  fun person(value: Person) = value

  fun account(value: Account) = value

  fun flags(value: Flags) = value

  fun marked(value: Marked) = value

  fun settings(value: Settings) = value

  fun range(value: Range) = value

  fun page(value: Page<Email?>) = value

  fun payments(value: List<Payment>) = value

  fun shapes(value: MutableList<out Shape>) = value

  fun fit(value: Fit) = value

  fun point(value: Point) = value

  fun wide(value: Wide) = value

  fun pair(value: Pair<String, Int?>) = value

  fun nested(value: Map<String, List<Array<String?>>?>) = value

  fun volume(value: Book) = value

  fun loan(value: Loan) = value

  fun named(value: Named) = value

  fun entity(value: Entity) = value

  fun form(value: Form) = value

  fun cents(value: List<Cents>) = value

  fun tagged(value: Tagged<String?>) = value

  internal fun notATool() = 1
}

interface Greeter {
  /** Greets. */
  @Tool fun hello(name: String = "world"): String
}

abstract class Store<T> {
  /** Keeps a thing. */
  @Tool open fun keep(thing: T, copies: Int = 2): List<T> = List(copies) { thing }
}

class Desk : Store<UserId>(), Greeter {
  val started = CountDownLatch(1)
  val cleanedUp = CountDownLatch(1)

  override fun hello(name: String) = "Hello, $name"

  /**
   * Addresses a [Person], or [someone else][Account].
   *
   * @param title as in `titles[first]`
   */
  @Tool
  @JvmOverloads
  fun address(name: String, context: ToolContext, title: String? = "Dr", limit: Int = 10) =
    "$title $name $limit"

  @Tool("Follows an id.", readOnly = true)
  fun follow(@Param("whom") id: UserId, by: UserId = UserId(1)) = UserId(id.value + by.value)

  /** Finds an address. */
  @Tool @JvmName("findMail") fun mail(id: UserId?): Email? = id?.let { Email("u${it.value}@b") }

  @Tool("Notes.") fun note(note: Note = Note("kept"), other: Note? = null) = "$note $other"

  @Tool("Is blank.") fun blank() = Note(null)

  /** Is internal. */
  @Tool internal fun inside(default: Int) = default

  @Tool("Has a name that Java lacks.") fun import(vararg items: String) = items.size

  /** Does nothing. */
  @Tool fun rest() {}

  /** Does nothing, later. */
  @Tool fun restLater(): CompletableFuture<Unit> = CompletableFuture.completedFuture(Unit)

  /** Counts. */
  @Tool
  suspend fun count(scope: Int): List<Int?> {
    delay(1)
    return listOf(scope, null)
  }

  @Tool("Looks up.")
  suspend fun lookUp(email: Email = Email("x@y"), waits: Boolean): Email {
    if (waits) delay(1)
    return email
  }

  /** Gives what no type describes. */
  @Tool
  fun anything(): Map<String, Any> =
    mapOf(
      "a" to Flags(true),
      "b" to mapOf(UserId(4) to listOf(Email("a@b"))),
      "c" to listOf(Cents(5)),
      "d" to ticket(),
    )

  /** Gives a subclass. */
  @Tool fun ticket(): Ticket = Complaint(true, UserId(2), true)

  /** Never returns. */
  @Tool suspend fun never(): Nothing = error("Not today")

  /** Pauses. */
  @Tool suspend fun pause() = delay(1)

  /** Fails. */
  @Tool
  suspend fun fail(): Int = withContext(Dispatchers.IO) { error("The desk is shut") }

  /** Never ends. */
  @Tool
  suspend fun hang() {
    try {
      started.countDown()
      awaitCancellation()
    } finally {
      withContext(NonCancellable + Dispatchers.IO) {
        delay(20)
        cleanedUp.countDown()
      }
    }
  }

  @Tool("Doubles a time.") fun twice(time: Duration) = time * 2

  companion object {
    /** Gives the version. */
    @Tool fun version(prefix: String = "v") = prefix + 1

    /** Gives the build. */
    @Tool @JvmStatic fun build(number: Int = 7) = number

    @ToolAdapter fun read(time: java.time.Duration) = time.toKotlinDuration()

    @ToolAdapter fun write(time: Duration) = time.toJavaDuration()
  }
}

object Clock {
  /** Tells the hour. */
  @Tool fun hour(offset: Int = 1) = 11 + offset

  /** Tells the minute. */
  @Tool @JvmStatic fun minute(offset: Int = 1) = 29 + offset
}

/** Makes an id. */
@Tool fun newId(seed: Long = 3) = UserId(seed)

@ToolsOf(Catalogue::class) interface Lending

@ToolRegistry(Desk::class, Clock::class, Shelf::class) interface Everything

interface Clerk {
  @Prompt("Describe {name}") fun describe(name: String = "Ada"): Person
}
