package io.github.ompsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens pages in headless Chromium. */
final class Browser {
    /** Runs before the page's own scripts. {@code pixel} gives the colour at fractions of a canvas's plot. */
    private static final String HARNESS = """
            <script>
            const said = [], say = (...words) => said.push(words.join(' ')), find = query => document.querySelector(query);
            const texts = query => [...document.querySelectorAll(query)].map(element => element.textContent).join('|');
            function pixel(canvas, across, down) {
              const x = MARGIN.left + across * (canvas.width - MARGIN.left - MARGIN.right);
              const y = MARGIN.top + down * (canvas.height - MARGIN.top - MARGIN.bottom);
              return '#' + [...canvas.getContext('2d').getImageData(x, y, 1, 1).data.slice(0, 3)]
                  .map(part => part.toString(16).padStart(2, '0')).join('');
            }
            addEventListener('error', event => say('ERROR', event.message));
            addEventListener('securitypolicyviolation', event => say('ERROR', event.blockedURI));
            addEventListener('pageshow', () => {
              try { %s } catch (error) { say('ERROR', error); }
              document.body.dataset.said = encodeURIComponent(said.join('\\n'));
            });
            </script></head>""";

    private Browser() {}

    /** Runs a script once the page has loaded, and returns the lines that it gave to {@code say}, and any errors. */
    static List<String> run(Path page, String script) throws IOException, InterruptedException {
        Programs.need("chromium");
        Path probed = page.resolveSibling("probed.html");
        Path dom = page.resolveSibling("dom.html");
        Files.writeString(probed, Files.readString(page).replace("</head>", HARNESS.formatted(script)));
        List<String> command = new ArrayList<>(List.of(
                ("chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
                                + " --disable-component-update --disable-sync --window-size=1100,900 --dump-dom")
                        .split(" ")));
        if (System.getProperty("user.name").equals("root")) command.add("--no-sandbox");
        command.add("--user-data-dir=" + page.resolveSibling("profile"));
        command.add(probed.toUri().toString());
        Process chromium = new ProcessBuilder(command)
                .redirectOutput(dom.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            assertThat(chromium.waitFor(2, TimeUnit.MINUTES))
                    .as("Chromium ends")
                    .isTrue();
        } finally {
            chromium.destroy();
        }
        Matcher said = Pattern.compile("<body data-said=\"([^\"]*)\"").matcher(Files.readString(dom));
        assertThat(said.find()).as("the page loads").isTrue();
        return URLDecoder.decode(said.group(1), StandardCharsets.UTF_8).lines().toList();
    }
}
