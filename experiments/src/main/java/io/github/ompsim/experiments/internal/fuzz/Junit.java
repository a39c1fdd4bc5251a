package io.github.ompsim.experiments.internal.fuzz;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes a suite as JUnit XML. */
final class Junit {
    /** How a test ends, with its element. */
    enum Ending {
        PASSED("system-out"),
        FAILED("failure"),
        BROKEN("error"),
        SKIPPED("skipped");

        private final String element;

        Ending(String element) {
            this.element = element;
        }
    }

    record Test(String name, Ending ending, String text) {}

    private Junit() {}

    static void write(List<Test> tests, Duration time, OutputStream out) throws IOException {
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", "ompsim fuzz");
            xml.writeAttribute("tests", Integer.toString(tests.size()));
            xml.writeAttribute("failures", count(tests, Ending.FAILED));
            xml.writeAttribute("errors", count(tests, Ending.BROKEN));
            xml.writeAttribute("skipped", count(tests, Ending.SKIPPED));
            xml.writeAttribute("time", seconds(time));
            for (Test test : tests) {
                xml.writeStartElement("testcase");
                xml.writeAttribute("classname", "ompsim.fuzz");
                xml.writeAttribute("name", legal(test.name));
                xml.writeAttribute("time", seconds(time.dividedBy(tests.size())));
                xml.writeStartElement(test.ending.element);
                if (test.ending != Ending.PASSED)
                    xml.writeAttribute("message", legal(test.text.split("\n", 2)[0]));
                xml.writeCharacters(legal(test.text));
                xml.writeEndElement();
                xml.writeEndElement();
            }
            xml.writeEndDocument();
            xml.flush();
        } catch (XMLStreamException e) {
            throw new IOException(Objects.requireNonNullElse(e.getCause(), e).getMessage(), e);
        }
        out.write('\n');
    }

    private static String count(List<Test> tests, Ending ending) {
        return Long.toString(
                tests.stream().filter(test -> test.ending == ending).count());
    }

    private static String seconds(Duration time) {
        return String.format(Locale.ROOT, "%.3f", time.toMillis() / 1e3);
    }

    /** XML has no way to write these characters. */
    private static String legal(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}&&[^\t\n]]", "?");
    }
}
