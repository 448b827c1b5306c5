import { installPackedPlugin } from '@skf/testing/packed-plugin';

export default () => installPackedPlugin();
