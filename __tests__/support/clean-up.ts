import { afterAll } from '@jest/globals';
import { removeTempFolders } from './folders.js';

afterAll(removeTempFolders);

// The tests keep the cores busy, and the order of their runs must not depend on the machine's load.
process.env.COUNTERCHECK_JOBS = '1';
