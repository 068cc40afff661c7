package dev.tenon.server;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;

/** Headless Chromium from the PATH. Looking for an element waits until it is there. */
final class Browser implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("tenon.browser.wait", 60));

  private final ChromeDriver driver;

  Browser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-dev-shm-usage")
            .addArguments(
                "--disable-background-networking", "--disable-component-update", "--disable-sync")
            .addArguments("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    // With both programs named, Selenium looks for nothing on the network.
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
    driver.manage().timeouts().implicitlyWait(PATIENCE);
  }

  void open(URI page) {
    console();
    resize(1200, 628);
    driver.get(page.toString());
  }

  void reload() {
    driver.navigate().refresh();
  }

  void doubleClick(String selector) {
    new Actions(driver).doubleClick(find(selector)).perform();
  }

  /** Types into whatever has the focus. */
  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  /** Sends what a keyboard does while Enter stays down. */
  void repeatEnter() {
    driver.executeCdpCommand(
        "Input.dispatchKeyEvent",
        Map.of("type", "keyDown", "key", "Enter", "text", "\r", "autoRepeat", true));
  }

  /** Puts text into the focused field in one piece, as a paste does. */
  void insert(String text) {
    driver.executeCdpCommand("Input.insertText", Map.of("text", text));
  }

  void resize(int width, int height) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  void prefer(String colours) {
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colours))));
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  String text(String selector) {
    return find(selector).getDomProperty("textContent");
  }

  Object evaluate(String expression) {
    return driver.executeScript("return " + expression);
  }

  /** The errors and warnings since the last look, breaches of the page's policy among them. */
  List<String> console() {
    return driver.manage().logs().get("browser").getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  void photograph(String name) throws IOException {
    Path folder = Files.createDirectories(Path.of("target", "screenshots"));
    Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
  }

  @Override
  public void close() {
    driver.quit();
  }

  private static File onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new AssertionError(program + " is not on the PATH"));
  }
}
