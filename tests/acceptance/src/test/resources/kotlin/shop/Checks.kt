package shop

import com.fasterxml.jackson.module.kotlin.*
import dev.tenon.tool.Toolset
import kotlin.concurrent.thread
import library.*

private val jackson = jacksonMapperBuilder().build()
private val desk = Desk()
private val tools =
  Toolset.join(
    EverythingToolset.of(desk, Clock, Shelf()),
    EchoToolset.of(Echo()),
    ToolsKtToolset.of(),
    LendingToolset.of(Catalogue()),
  )

private fun expect(what: String, actual: Any?, expected: Any?) =
  println(if (actual == expected) "ok: $what" else "WRONG: $what gave $actual, not $expected")

private fun gives(tool: String, arguments: String, text: String) =
  expect("$tool $arguments", tools.call(tool, arguments).text(), text)

private fun refuses(tool: String, arguments: String, words: String) {
  val result = tools.call(tool, arguments)
  expect("$tool $arguments: ${result.text()}", result.isError && words in result.text(), true)
}

private fun spec(tool: String) = tools.specs().single { it.name() == tool }

private fun schema(json: String?, pointer: String, expected: String) =
  expect(pointer, jackson.readTree(json).at(pointer).toString(), expected)

/** The tool reads and writes as Jackson's module does, and takes its own result back. */
private inline fun <reified T> asJackson(tool: String, json: String) {
  val expected = jackson.writerFor(jacksonTypeRef<T>()).writeValueAsString(jackson.readValue<T>(json))
  for (input in listOf(json, expected)) {
    val result = tools.call(tool, """{"value":$input}""")
    val actual = if (result.isError) result.text() else jackson.readTree(result.json())
    expect("$tool $input", actual, jackson.readTree(expected))
  }
}

private fun defaults() {
  gives("address", """{"name":"Ada"}""", "Dr Ada 10")
  gives("address", """{"name":"Ada","title":null,"limit":0}""", "null Ada 0")
  gives("address", """{"name":"Ada","title":"","limit":null}""", " Ada 10")
  refuses("address", """{"name":null}""", "name")
  refuses("address", """{"name":"Ada","limit":"many"}""", "limit")
  schema(spec("address").inputSchema(), "/required", """["name"]""")
  schema(spec("address").inputSchema(), "/properties/title/type", """["string","null"]""")
  schema(spec("address").inputSchema(), "/properties/limit/type", "\"integer\"")
  gives("hello", "{}", "Hello, world")
  gives("keep", """{"thing":4}""", "[4,4]")
  asJackson<Person>("person", """{"name":"Ada"}""")
  asJackson<Person>("person", """{"name":"Ada","title":null,"age":0,"nickname":"A"}""")
  schema(spec("person").inputSchema(), "/properties/value/required", """["name"]""")
  asJackson<Range>("range", """{"from":4}""")
  asJackson<Point>("point", """{"x":1}""")
  asJackson<Wide>("wide", """{"a1":-1,"d1":-1,"d3":-1}""")
}

private fun nullness() {
  asJackson<Map<String, List<Array<String?>>?>>("nested", """{"a":null,"b":[["x",null]]}""")
  refuses("nested", """{"value":{"b":[null]}}""", "value.b[0]")
  asJackson<Pair<String, Int?>>("pair", """{"first":"a","second":null}""")
  refuses("pair", """{"value":{"first":null,"second":1}}""", "first")
  asJackson<Page<Email?>>("page", """{"items":["a@b",null]}""")
  refuses("payments", """{"value":[null]}""", "value[0]")
  schema(spec("count").outputSchema(), "", """{"type":"array","items":{"type":["integer","null"]}}""")
}

private fun valueClasses() {
  gives("follow", """{"id":4}""", "5")
  gives("follow", """{"id":4,"by":3}""", "7")
  refuses("follow", """{"id":0}""", "An id is positive")
  expect("readOnly", spec("follow").readOnly(), true)
  schema(spec("follow").inputSchema(), "/properties/id", """{"type":"integer","description":"whom"}""")
  gives("mail", """{"id":4}""", "\"u4@b\"")
  gives("mail", "{}", "null")
  gives("note", "{}", "Note(text=kept) null")
  gives("note", """{"note":"a"}""", "Note(text=a) null")
  gives("note", """{"note":"a","other":"b"}""", "Note(text=a) Note(text=b)")
  gives("note", """{"note":null}""", "Note(text=null) null")
  gives("blank", "{}", "null")
  gives("newId", "{}", "3")
  gives("twice", """{"time":"PT2S"}""", "\"PT4S\"")
  asJackson<Account>("account", """{"user_id":4}""")
  asJackson<Account>("account", """{"user_id":4,"note":null}""")
  asJackson<Account>(
    "account",
    """{"user_id":4,"email":"c@d","backup":null,"note":"n","contact":"e@f","friends":{"5":["g@h"]}}""",
  )
  refuses("account", """{"value":{"user_id":4,"email":"x"}}""", "email")
  gives("cents", """{"value":["5c"]}""", """["5c"]""")
  gives("tagged", """{"value":["a",null]}""", """["a",null]""")
}

private fun properties() {
  asJackson<Flags>("flags", """{"isOpen":true,"isLate":false}""")
  asJackson<Marked>("marked", """{"fn":"Ada","zip":"E2","default":true}""")
  refuses("marked", """{"value":{"full_name":"Adeline"}}""", "full_name")
  refuses("marked", """{"value":{"full_name":"Ada","counts":[0]}}""", "counts[0]")
  asJackson<Settings>("settings", """{"name":" a ","region":"eu"}""")
  asJackson<Settings>(
    "settings",
    """{"name":"a","region":"eu","retries":0,"label":null,"owner":5,"version":2,"founder":6,"marks":[null]}""",
  )
  schema(spec("settings").inputSchema(), "/properties/value/required", """["name","region"]""")
  gives("named", """{"value":{"type":"Pet","id":3}}""", """{"type":"Pet","id":3,"owner":null}""")
  asJackson<Entity>("entity", """{"id":7,"extra":"x"}""")
  refuses("form", """{"value":{}}""", "city")
  refuses("form", """{"value":{"city":"Rome"}}""", "zip")
  gives("fit", """{"value":"l"}""", "\"l\"")
}

private fun sealedTypes() {
  asJackson<List<Payment>>(
    "payments",
    """[{"type":"Cash"},{"type":"Barter"},{"type":"Card","last4":"1234"}]""",
  )
  gives(
    "shapes",
    """{"value":[{"type":"Dot"},{"type":"Square"}]}""",
    """[{"type":"Dot","sides":0},{"type":"Square","sides":4,"side":1}]""",
  )
  gives("shapes", """{"value":[{"type":"Dot","sides":9}]}""", """[{"type":"Dot","sides":0}]""")
}

/** What the processor cannot see is written by databind, with the same names. */
private fun atRunTime() {
  val expected =
    """{"a":{"isOpen":true,"isLate":null,"island":"Skye","isQuiet":false},"b":{"4":["a@b"]},"c":["5c"],
      "d":{"id":1,"isNew":true,"xCoordinate":2,"isUrgent":true,"by":2}}"""
  expect("Any", jackson.readTree(tools.call("anything", "{}").text()), jackson.readTree(expected))
  expect(
    "a subclass",
    jackson.readTree(tools.call("ticket", "{}").text()),
    jackson.readTree(expected)["d"],
  )
}

private fun suspending() {
  gives("count", """{"scope":1}""", "[1,null]")
  gives("lookUp", """{"waits":true}""", "\"x@y\"")
  gives("lookUp", """{"email":"a@b","waits":false}""", "\"a@b\"")
  gives("pause", "{}", "done")
  refuses("never", "{}", "Not today")
  refuses("fail", "{}", "The desk is shut")
  var leftToCleanUp = -1L
  val caller = thread {
    runCatching { tools.call("hang", "{}") }
    leftToCleanUp = desk.cleanedUp.count
  }
  desk.started.await()
  caller.interrupt()
  caller.join()
  expect("a cancelled coroutine has ended when its call does", leftToCleanUp, 0L)
}

private fun functions() {
  gives("rest", "{}", "done")
  gives("restLater", "{}", "done")
  gives("inside", """{"default":2}""", "2")
  gives("import", """{"items":["a","b"]}""", "2")
  gives("version", "{}", "v1")
  gives("build", "{}", "7")
  gives("hour", "{}", "12")
  gives("minute", "{}", "30")
  expect("a class's tools", EchoToolset.of(Echo()).specs().size, 21)
}

private fun descriptions() {
  expect("KDoc", spec("address").description(), "Addresses a Person, or someone else.")
  schema(spec("address").inputSchema(), "/properties/title/description", "\"as in `titles[first]`\"")
  val person = spec("person").inputSchema()
  schema(person, "/properties/value/description", "\"Someone whom Desk serves.\"")
  schema(person, "/properties/value/properties/name/description", "\"as in a `<b>` tag\"")
  schema(person, "/properties/value/properties/title/description", "\"How to address them.\"")
  schema(spec("marked").inputSchema(), "/properties/value/properties/counts/description", "\"in pieces\"")
}

private fun fromAJar() {
  asJackson<Book>("volume", """{"code":"978","tags":[null],"isLent":true}""")
  gives("loan", """{"value":{"type":"Until"}}""", """{"type":"Until","day":14}""")
  gives("book", """{"isbn":"1"}""", """{"code":"1","title":"Emma","tags":[],"isLent":false}""")
  gives("hours", "{}", "Monday at 9")
  gives("total", "{}", "3")
  expect("a jar's tools", LendingToolset.of(Catalogue()).specs().map { it.name() }, listOf("total"))
}

fun main() {
  defaults()
  nullness()
  valueClasses()
  properties()
  sealedTypes()
  atRunTime()
  suspending()
  functions()
  descriptions()
  fromAJar()
  println("All is checked.")
}
