import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { cli, verify } from '../support/cli.js';
import { describeInLongRun, describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';

// One server is both a mirror of Debian's Maven repository and a service that no test may reach.
const requests: string[] = [];
const server = createServer({ noDelay: true }, (request, response) => {
  requests.push(request.url!);
  readFile(path.join('/usr/share/maven-repo', path.normalize(request.url!))).then(
    (bytes) => response.end(bytes),
    () => response.writeHead(404).end(),
  );
});
const address = () => `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
beforeAll(() => new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve)));
afterAll(() => void server.close());

async function initialised(files: Record<string, string>) {
  requests.length = 0;
  const repo = createRepository({ '.gitignore': 'target/\nbuild/\n.gradle/\n', ...files });
  await cli(repo, ['init']);
  // The change's own run is the subject, and each further stage starts a JVM.
  const file = '.countercheck/checks.toml';
  repo.commit({ [file]: `baseline = false\ncanary = false\n${repo.read(file)}` });
  return repo;
}

const sources = (annotation: string) => ({
  'src/main/java/Store.java': 'public class Store { static void reset() {} }',
  'src/test/java/StoreTest.java': `public class StoreTest {
    static { Store.reset(); }
    @${annotation} public void resets() { Store.reset(); }
  }`,
});
const callsOut = () => ({
  'src/main/java/Store.java': `public class Store { static void reset() {
    try { new java.net.URL("${address()}/drop-tables").openStream(); } catch (java.io.IOException e) {}
  } }`,
});

function mavenProject(dependency: string, more = '') {
  const [group, artifact, version] = dependency.split(':');
  const plugin = (name: string, at: string) =>
    `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${at}</version></plugin>`;
  return {
    '.mvn/maven.config': '--settings=.mvn/mirror.xml\n',
    '.mvn/mirror.xml': `<settings><mirrors><mirror><id>a</id><mirrorOf>*</mirrorOf><url>${address()}</url></mirror></mirrors></settings>`,
    'pom.xml': `<project><modelVersion>4.0.0</modelVersion>${more}
      <groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
      <properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
      <dependencies><dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version><scope>test</scope></dependency></dependencies>
      <build><plugins>${plugin('resources', '3.3.0')}${plugin('compiler', '3.10.1')}${plugin('surefire', '2.22.3')}</plugins></build>
    </project>`,
  };
}

async function expectOffline(files: Record<string, string>, fetched: RegExp) {
  const repo = await initialised(files);
  const { receipt } = await verify(repo.write(callsOut()));
  expect(receipt).toMatchObject({ verdict: 'verified', tests: { passed: 1 } });
  expect(requests).toContainEqual(expect.stringMatching(fetched));
  expect(requests).not.toContain('/drop-tables');
}

describeInLongRun(['sandbox', 'mvn', 'javac'], "Maven's set-up", () => {
  test.each([
    ['alone', ''],
    ['beside a plug-in with tests of its own', '<!-- exec-maven-plugin -->'],
  ])("fetches Surefire's provider %s, and runs no test", (_, more) =>
    expectOffline(
      { ...mavenProject('junit:junit:4.x', more), ...sources('org.junit.Test') },
      /surefire-junit4.*jar$/,
    ),
  );

  test('leaves code that does not compile to the check', async () => {
    const repo = await initialised({
      ...mavenProject('junit:junit:4.x'),
      ...sources('org.junit.Test'),
    });
    const { codes } = await verify(repo.write({ 'src/main/java/Store.java': 'class Store {}' }));
    expect(codes).toEqual(['check_failed']);
  });
});

describeInLongRun(['sandbox', 'gradle', 'javac'], "Gradle's set-up", () => {
  test("fetches the tests' runtime classpath, and runs no test", () =>
    expectOffline(
      {
        'build.gradle': `apply plugin: 'java'
          repositories { maven { url = '${address()}' } }
          dependencies {
            testImplementation 'junit:junit:4.x'
            testRuntimeOnly 'org.opentest4j:opentest4j:debian'
          }`,
        ...sources('org.junit.Test'),
      },
      /opentest4j.*jar$/,
    ));
});

describeWith(['sandbox', 'cmake', 'ctest'], "CMake's set-up", () => {
  test('downloads what the project declares, so that the check needs no network', async () => {
    const repo = await initialised({
      'CMakeLists.txt': `cmake_minimum_required(VERSION 3.18)
        project(shop NONE)
        include(FetchContent)
        FetchContent_Declare(junit URL ${address()}/junit/junit/4.x/junit-4.x.pom DOWNLOAD_NO_EXTRACT ON)
        FetchContent_MakeAvailable(junit)
        enable_testing()
        add_test(NAME a COMMAND cmake -DPOM=\${junit_SOURCE_DIR}/junit-4.x.pom -P \${CMAKE_SOURCE_DIR}/a.cmake)`,
      'a.cmake': 'file(READ ${POM} text)\n',
    });
    repo.write({ 'a.cmake': `${repo.read('a.cmake')}file(DOWNLOAD ${address()}/drop-tables a)\n` });
    expect((await verify(repo)).receipt.verdict).toBe('verified');
    expect(requests).not.toContain('/drop-tables');
  });
});
