<?php
// Every PHP process of a check loads this first. If it is PHPUnit's, it is asked for JUnit XML.
// The syntax is that of PHP 5.6, so that an old project still runs.

call_user_func(function () {
    $reports = getenv('COUNTERCHECK_REPORTS');
    $args = PHP_SAPI === 'cli' && isset($_SERVER['argv']) ? $_SERVER['argv'] : [''];
    $runsNoTests = '/^(-h|--(help|version|list-.*|check-.*|atleast-.*|(generate|migrate)-.*|warm-.*|dump-.*))$/';
    $isPhpunit = preg_match('/^(simple-)?phpunit[-\d.]*(\.?phar)?$/', basename($args[0]));
    if (!$reports || !$isPhpunit || preg_grep($runsNoTests, $args)) {
        return;
    }
    $settings = json_decode((string) @file_get_contents("$reports/settings.json"), true);
    $name = sprintf('%s/%.0f-%s', $reports, microtime(true) * 1000, uniqid());
    if (!$settings || !@touch("$name.xml")) {
        return;
    }
    foreach (['COUNTERCHECK_REPORTS', 'COUNTERCHECK_PHP'] as $variable) {
        putenv($variable);
        unset($_SERVER[$variable], $_ENV[$variable]);
    }

    $valueOf = function ($flags) use ($args) {
        return preg_match("/.*\\x00(?:$flags)[=\\x00]([^\\x00]+)/s", implode("\0", $args), $found) ? $found[1] : null;
    };
    $given = $valueOf('-c|--configuration') ?: '.';
    $candidates = [$given, "$given/phpunit.xml", "$given/phpunit.dist.xml", "$given/phpunit.xml.dist"];
    $configFile = in_array('--no-configuration', $args) ? false : current(array_filter($candidates, 'is_file'));
    $config = $configFile ? preg_replace('/<!--.*?-->/s', '', (string) @file_get_contents($configFile)) : '';

    // PHPUnit writes one such file. If the project wants it, it goes there and is copied afterwards.
    $own = $valueOf('--log-junit');
    $logging = '/<(?:junit|log(?=[^>]*type=.junit))\s[^>]*?(?:outputFile|target)=["\']([^"\']+)/';
    if (!$own && !in_array('--no-logging', $args) && preg_match($logging, $config, $found)) {
        $own = $found[1][0] === '/' ? $found[1] : dirname($configFile) . "/$found[1]";
    }
    if ($own && $own[0] !== '/') {
        $own = getcwd() . "/$own";
    }
    if ($own && (strpos($own, 'php://') !== false || (file_exists($own) && !(is_file($own) && @unlink($own))))) {
        return;
    }
    $added = $own ? [] : ['--log-junit', "$name.xml"];

    // Whole classes run, since one test may depend on another.
    $select = $settings['select'];
    $isNarrowed = $select && in_array('phpunit', $select['runners']) && !$valueOf('--filter')
        && !$select['wholeFiles'] && !preg_grep('/::/', $select['tests'], PREG_GREP_INVERT);
    if ($isNarrowed) {
        $classes = array_unique(preg_replace('/::.*/s', '::', $select['tests']));
        $parts = array_map('preg_quote', array_merge($select['words'], $classes));
        array_push($added, '--filter', '/' . implode('|', $parts) . '/');
    }
    array_splice($args, 1, 0, $added);
    $_SERVER['argv'] = $GLOBALS['argv'] = $args;
    $_SERVER['argc'] = $GLOBALS['argc'] = count($args);

    $bails = preg_grep('/^--stop-on-/', $args) || preg_match('/stopOn\w+=.true/', $config);
    $start = ['runner' => 'phpunit', 'folder' => getcwd(), 'bails' => $bails];
    @file_put_contents("$name.start", json_encode($start));

    $process = getmypid();
    $finish = function () use ($name, $own, $start, $settings, $isNarrowed, $process) {
        if (getmypid() !== $process) {
            return;
        }
        if ($own && is_file($own)) {
            @copy($own, "$name.xml");
        }
        $error = error_get_last();
        if ($error && $error['type'] & (E_ERROR | E_PARSE | E_COMPILE_ERROR)) {
            @file_put_contents("$name.start", json_encode($start + ['error' => strtok($error['message'], "\n")]));
            return;
        }
        $xml = (string) @file_get_contents("$name.xml");
        $holdsNone = $isNarrowed && strpos($xml, '<testcase') === false;
        if ($holdsNone || ($settings['keepGoing'] && !$start['bails'] && preg_match('/<(failure|error)\b/', $xml))) {
            exit(0);
        }
    };
    // Registering it only at shutdown puts it after the project's own functions.
    register_shutdown_function('register_shutdown_function', $finish);
});

// This file has taken the place of any that PHP's own settings name.
$countercheckDisplaced = call_user_func(function () {
    $found = null;
    foreach (array_merge([php_ini_loaded_file()], explode(',', (string) php_ini_scanned_files())) as $file) {
        $file = trim((string) $file);
        $values = $file && basename($file) !== 'countercheck.ini' ? @parse_ini_file($file) : [];
        $found = isset($values['auto_prepend_file']) ? $values['auto_prepend_file'] : $found;
    }
    return $found === __FILE__ ? null : $found;
});
if ($countercheckDisplaced) {
    require $countercheckDisplaced;
}
unset($countercheckDisplaced);
