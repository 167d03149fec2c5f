import { afterAll } from '@jest/globals';
import { removeTempFolders } from './folders.js';

afterAll(removeTempFolders);
