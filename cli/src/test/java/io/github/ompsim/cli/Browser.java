package io.github.ompsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A headless browser that gets real keys and a real wheel. Each kind starts once, and looks up no host's name. */
final class Browser {
    enum Kind {
        CHROMIUM("chromedriver"),
        FIREFOX("firefox-esr");

        final String program;

        Kind(String program) {
            this.program = program;
        }
    }

    // WebDriver's codes for keys.
    static final String TAB = "\uE004";
    static final String ENTER = "\uE007";
    static final String SHIFT = "\uE008";
    static final String CONTROL = "\uE009";
    static final String END = "\uE010";
    static final String LEFT = "\uE012";
    static final String RIGHT = "\uE014";
    static final String DOWN = "\uE015";

    /** Runs before a page's own scripts. {@code pixel} gives the colour at fractions of a canvas's plot. */
    private static final String HARNESS = """
            () => {
              const said = [], say = (...words) => said.push(words.join(' '));
              addEventListener('error', event => say('ERROR', event.message));
              addEventListener('securitypolicyviolation', event => say('ERROR', event.blockedURI));
              Object.assign(window, {said, say,
                find: query => document.querySelector(query),
                texts: query => [...document.querySelectorAll(query)].map(element => element.textContent).join('|'),
                until: async test => { while (!await test()) await new Promise(resolve => setTimeout(resolve, 50)); },
                pixel(canvas, across, down) {
                  const x = MARGIN.left + across * (canvas.width - MARGIN.left - MARGIN.right);
                  const y = MARGIN.top + down * (canvas.height - MARGIN.top - MARGIN.bottom);
                  return '#' + [...canvas.getContext('2d').getImageData(x, y, 1, 1).data.slice(0, 3)]
                      .map(part => part.toString(16).padStart(2, '0')).join('');
                }});
            }""";

    private static final Pattern PORT =
            Pattern.compile("(?:successfully on port |listening on ws://127.0.0.1:)(\\d+)\\D");
    private static final Map<Kind, Browser> STARTED = new EnumMap<>(Kind.class);

    private final Bidi bidi;
    private String tab = "";

    private Browser(Kind kind) throws Exception {
        Path profile = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "browser");
        Path log = profile.resolve("log");
        Files.writeString(profile.resolve("user.js"), "user_pref('network.dns.disabled', true);\n");
        List<String> command = kind == Kind.CHROMIUM
                ? List.of(kind.program, "--port=0")
                : List.of(
                        kind.program,
                        "--headless",
                        "--no-remote",
                        "--remote-debugging-port=0",
                        "--profile",
                        profile.toString());
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> Stream.concat(process.descendants(), Stream.of(process.toHandle()))
                        .toList()
                        .forEach(ProcessHandle::destroyForcibly)));
        bidi = new Bidi(port(process, log));
        Map<String, ?> options =
                kind == Kind.CHROMIUM ? Map.of("goog:chromeOptions", Map.of("args", flags(profile))) : Map.of();
        bidi.call("session.new", Map.of("capabilities", Map.of("alwaysMatch", options)));
        bidi.call("script.addPreloadScript", Map.of("functionDeclaration", HARNESS));
    }

    private static int port(Process process, Path log) throws Exception {
        for (int tries = 0; tries < 1200 && process.isAlive(); tries++) {
            Matcher port = PORT.matcher(Files.readString(log));
            if (port.find()) return Integer.parseInt(port.group(1));
            Thread.sleep(100);
        }
        throw new AssertionError("the browser did not start: " + Files.readString(log));
    }

    private static List<String> flags(Path profile) {
        List<String> flags = new ArrayList<>(List.of(
                "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync"
                        .split(" ")));
        flags.add("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        flags.add("--user-data-dir=" + profile);
        if (System.getProperty("user.name").equals("root")) flags.add("--no-sandbox");
        return flags;
    }

    /** Opens a page in a new tab, or skips the test if the browser is not installed. */
    static Browser open(Kind kind, String address) throws Exception {
        Programs.need(kind.program);
        Browser browser = STARTED.get(kind);
        if (browser == null) {
            browser = new Browser(kind);
            STARTED.put(kind, browser);
        }
        if (!browser.tab.isEmpty()) browser.bidi.call("browsingContext.close", Map.of("context", browser.tab));
        browser.tab = browser.bidi
                .call("browsingContext.create", Map.of("type", "tab"))
                .path("context")
                .asText();
        browser.bidi.call(
                "browsingContext.setViewport",
                Map.of("context", browser.tab, "viewport", Map.of("width", 1100, "height", 700)));
        browser.bidi.call(
                "browsingContext.navigate", Map.of("context", browser.tab, "url", address, "wait", "complete"));
        return browser;
    }

    static Browser open(Kind kind, Path page) throws Exception {
        return open(kind, page.toUri().toString());
    }

    /** What a script says of a page, which must be the same in each browser that is installed. */
    static List<String> run(Path page, String script) throws Exception {
        List<String> said = open(Kind.CHROMIUM, page).run(script);
        if (Programs.has(Kind.FIREFOX.program))
            assertThat(open(Kind.FIREFOX, page).run(script)).as("in Firefox").isEqualTo(said);
        return said;
    }

    /** Runs a script, which may await. Returns the lines that it gave to {@code say}, and any errors of the page. */
    List<String> run(String script) throws Exception {
        String expression = "(async () => { %s\n; return said.splice(0).join('\\n'); })()".formatted(script);
        JsonNode answer = bidi.call(
                "script.evaluate",
                Map.of("expression", expression, "target", Map.of("context", tab), "awaitPromise", true));
        assertThat(answer.path("type").asText())
                .as("%s", answer.path("exceptionDetails"))
                .isEqualTo("success");
        return answer.at("/result/value").asText().lines().toList();
    }

    /** What axe-core finds against levels A and AA of WCAG 2.1. */
    List<String> violations() throws Exception {
        try (InputStream axe =
                Browser.class.getResourceAsStream("/META-INF/resources/webjars/axe-core/4.6.3/axe.min.js")) {
            return run(new String(Objects.requireNonNull(axe).readAllBytes(), StandardCharsets.UTF_8) + """

                    ; const {violations} = await axe.run({runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa']});
                    for (const {id, nodes} of violations) say(id, nodes[0].html);""");
        }
    }

    /** Each stroke is a key, or keys that are held down together. */
    Browser press(String... strokes) throws Exception {
        for (String stroke : strokes) {
            keys("keyDown", stroke);
            keys("keyUp", stroke);
        }
        return this;
    }

    /** Turns the wheel over a point of the window, with some keys held down. */
    Browser wheel(int x, int y, int pixels, String held) throws Exception {
        keys("keyDown", held);
        act("wheel", List.of(Map.of("type", "scroll", "x", x, "y", y, "deltaX", 0, "deltaY", pixels)));
        keys("keyUp", held);
        return this;
    }

    private void keys(String type, String keys) throws Exception {
        act(
                "key",
                keys.chars()
                        .mapToObj(key -> Map.of("type", type, "value", Character.toString(key)))
                        .toList());
    }

    private void act(String device, List<?> actions) throws Exception {
        bidi.call(
                "input.performActions",
                Map.of("context", tab, "actions", List.of(Map.of("type", device, "id", device, "actions", actions))));
    }
}
